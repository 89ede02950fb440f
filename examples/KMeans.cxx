// Clusters the voxels inside a mask, and prints the centres.
#include "itkKMeansImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 4)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MASK LABELS\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::KMeansImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->SetNumberOfClasses(3);
  itk::WriteImage(filter->GetOutput(), argv[3]);
  for (const double centre : filter->GetCentres())
  {
    std::cout << centre << '\n';
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
