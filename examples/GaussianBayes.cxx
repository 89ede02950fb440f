// Fits a maximum-likelihood classifier, and saves it for ApplyClassifier.
#include "itkGaussianBayesImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 5)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MASK STROKES MODEL\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::GaussianBayesImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->SetTrainingImage(itk::ReadImage<Image>(argv[3]));
  filter->SetPriorRule(itk::VoxelClassifiersEnums::Priors::Uniform);
  filter->Update();
  filter->SaveModel(argv[4]);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
