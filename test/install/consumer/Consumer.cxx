#include "itkKMeansImageFilter.h"

int
main()
try
{
  using Image = itk::Image<short, 3>;
  constexpr int voxels = 12 * 12 * 12;
  const auto image = Image::New();
  image->SetRegions(Image::SizeType::Filled(12));
  image->Allocate();
  for (int i = 0; i < voxels; ++i)
  {
    image->GetBufferPointer()[i] = static_cast<short>(100 * (i % 3) + i % 7);
  }

  const auto filter = itk::KMeansImageFilter<Image>::New();
  filter->SetInput(image);
  filter->Update();
  for (int i = 0; i < voxels; ++i)
  {
    if (filter->GetOutput()->GetBufferPointer()[i] != 1 + i % 3)
    {
      return EXIT_FAILURE;
    }
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
