// Lets cross-validation choose the features and the classifier, and prints the Dice to expect.
#include "itkAutoClassifierImageFilter.h"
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
  const auto filter = itk::AutoClassifierImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetMaskImage(itk::ReadImage<Image>(argv[2]));
  filter->SetTrainingImage(itk::ReadImage<Image>(argv[3]));
  itk::WriteImage(filter->GetOutput(), argv[4]);
  for (const double dice : filter->GetEstimatedDice())
  {
    std::cout << dice << '\n';
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
