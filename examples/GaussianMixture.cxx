// Finds the tissues of a skull-stripped MR scan, and writes it without its bias field.
#include "itkGaussianMixtureImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 5)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MASK LABELS CORRECTED\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::GaussianMixtureImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->ComputeCorrectedOn();
  itk::WriteImage(filter->GetOutput(), argv[3]);
  itk::WriteImage(filter->GetCorrected(), argv[4]);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
