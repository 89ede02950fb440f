#include "Scans.h"

#include "itkApplyClassifierImageFilter.h"
#include "itkAutoClassifierImageFilter.h"
#include "itkGaussianMixtureImageFilter.h"

namespace voxclass::scans
{
namespace
{
using Image = itk::Image<float, 3>;

Image::Pointer
ToImage(const Volume & volume, const Grid & grid)
{
  const auto image = Image::New();
  image->SetRegions(Image::SizeType::Filled(grid.extent.Size(0)));
  image->SetSpacing(grid.spacing.data());
  image->Allocate();
  ForEachVoxel(grid.extent, [&](const Index & v) {
    image->GetBufferPointer()[grid.extent.Offset(v)] = static_cast<float>(ValueAt(volume, v));
  });
  return image;
}

template <typename TImage>
std::vector<double>
Pixels(const TImage * image)
{
  return { image->GetBufferPointer(), image->GetBufferPointer() + image->GetPixelContainer()->Size() };
}

TEST(Filters, GiveWhatTheEngineGives)
{
  const Phantom head = Head(48);
  const auto mixture = itk::GaussianMixtureImageFilter<Image>::New();
  mixture->SetInput(ToImage(head.t1, head.grid));
  mixture->SetMaskImage(ToImage(head.mask, head.grid));
  mixture->ComputeFractionsOn();
  mixture->ComputeCorrectedOn();
  mixture->Update();
  const Result expected(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask));
  EXPECT_TRUE(Pixels(mixture->GetOutput()) == Values(expected.labels));
  EXPECT_TRUE(Pixels(mixture->GetFractions()) == Values(expected.fractions));
  EXPECT_TRUE(Pixels(mixture->GetCorrected()) == Values(expected.corrected));

  const auto automatic = itk::AutoClassifierImageFilter<Image>::New();
  automatic->SetInput(mixture->GetInput());
  automatic->SetMaskImage(mixture->GetMaskImage());
  automatic->SetTrainingImage(ToImage(head.scribbles, head.grid));
  automatic->Update();
  EXPECT_TRUE(Pixels(automatic->GetOutput()) ==
              Values(Result(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask, head.scribbles)).labels));
  EXPECT_THAT(automatic->GetEstimatedDice(), testing::AllOf(testing::SizeIs(3), testing::Each(testing::Gt(0.9))));
}

TEST(Filters, LeaveOutPaddingOnRequestAndSoDoTheirModels)
{
  const Phantom head = Head(32);
  Subject subject = SubjectOf(head.grid, { head.t1 });
  subject.mask = FindPadding(subject, 0, {}).mask;
  const auto expected = Values(Result(Recipe{}, subject).labels);
  const auto mixture = itk::GaussianMixtureImageFilter<Image>::New();
  mixture->SetInput(ToImage(head.t1, head.grid));
  mixture->Update();
  EXPECT_THAT(Pixels(mixture->GetOutput()), testing::Each(testing::Gt(0)));
  mixture->LeaveOutPaddingOn();
  mixture->Update();
  EXPECT_TRUE(Pixels(mixture->GetOutput()) == expected);

  const auto apply = itk::ApplyClassifierImageFilter<Image>::New();
  apply->SetInput(mixture->GetInput());
  apply->SetModel(mixture->GetModel());
  apply->Update();
  EXPECT_TRUE(Pixels(apply->GetOutput()) == expected);
}
} // namespace
} // namespace voxclass::scans
