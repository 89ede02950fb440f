// Writes the posterior of each class, with a bandwidth chosen by cross-validation.
#include "itkParzenClassifierImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 5)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MASK STROKES POSTERIORS\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::ParzenClassifierImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->SetTrainingImage(itk::ReadImage<Image>(argv[3]));
  filter->ComputePosteriorsOn();
  itk::WriteImage(filter->GetPosteriors(), argv[4]);
  std::cout << "Bandwidth " << filter->GetModel().Info().choices.front().chosen << '\n';
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
