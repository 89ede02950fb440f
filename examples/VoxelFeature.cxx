// Writes the feature vector of each voxel, and prints what its components are.
#include "itkVoxelFeatureImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE FEATURES\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto filter = itk::VoxelFeatureImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>(argv[1]));
  filter->SetFeatures("intensity,gradient:1,hessian:2");
  itk::WriteImage(filter->GetOutput(), argv[2]);
  for (const auto & name : filter->GetComponentNames())
  {
    std::cout << name << '\n';
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
