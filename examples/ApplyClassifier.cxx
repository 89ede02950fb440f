// Applies a saved model in twenty pieces. With uncompressed MetaImages, no whole volume is ever in memory.
#include "itkApplyClassifierImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 4)
  {
    std::cerr << "Usage: " << argv[0] << " IMAGE MODEL LABELS\n";
    return EXIT_FAILURE;
  }
  using Image = itk::Image<float, 3>;
  const auto reader = itk::ImageFileReader<Image>::New();
  reader->SetFileName(argv[1]);

  const auto filter = itk::ApplyClassifierImageFilter<Image>::New();
  filter->SetInput(reader->GetOutput());
  filter->LoadModel(argv[2]);

  const auto writer = itk::ImageFileWriter<itk::Image<unsigned char, 3>>::New();
  writer->SetInput(filter->GetOutput());
  writer->SetFileName(argv[3]);
  writer->SetNumberOfStreamDivisions(20);
  writer->Update();
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
