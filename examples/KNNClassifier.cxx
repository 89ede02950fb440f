// Labels every voxel from a few strokes, by intensity, gradient and the distance to a landmark.
#include "itkKNNClassifierImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 5)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MASK STROKES LABELS\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::KNNClassifierImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->SetTrainingImage(itk::ReadImage<Image>(argv[3]));
  filter->SetFeatures("intensity,gradient:1");
  filter->AddLandmark(itk::MakePoint(0.0, 10.0, 5.0));
  filter->SetFeatureWeights({ 1, 0.3, 0.1 });
  itk::WriteImage(filter->GetOutput(), argv[4]);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
