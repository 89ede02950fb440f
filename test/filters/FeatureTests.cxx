#include "Images.h"
#include "itkGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkLaplacianRecursiveGaussianImageFilter.h"
#include "itkSmoothingRecursiveGaussianImageFilter.h"
#include "itkStreamingImageFilter.h"
#include "itkVoxelFeatureImageFilter.h"

#include <random>

using testing::DoubleNear;
using testing::Pointwise;

namespace
{
using Row = std::vector<double>;
constexpr Floats::SizeType Size{ { 31, 33, 15 } };
constexpr Floats::IndexType Middle{ { 12, 17, 12 } };
constexpr const char * Everything =
  "intensity,smooth:1,gradient:1,direction:2,laplacian:2,hessian:1,texture:1.5,position";

template <typename TImage>
auto
FeatureFilter(const itk::SmartPointer<TImage> & image, const std::string & features)
{
  auto filter = itk::VoxelFeatureImageFilter<TImage>::New();
  filter->SetInput(image);
  filter->SetFeatures(features);
  return filter;
}

template <typename TFilter>
Row
At(const TFilter & filter, const typename TFilter::ObjectType::InputImageType::IndexType & index)
{
  filter->Update();
  const auto pixel = filter->GetOutput()->GetPixel(index);
  return { pixel.GetDataPointer(), pixel.GetDataPointer() + pixel.Size() };
}

Floats::Pointer
Noise(const Floats::SizeType & size, float level = 0)
{
  std::mt19937 random(size[0]);
  std::normal_distribution<float> normal(level, 1);
  return ObliqueImage<Floats>(size, [&](const auto &, const auto &) { return normal(random); });
}

// The tolerances of the analytic tests are the rounding of floats of a few hundred.
TEST(Features, OfARampAreItsSlopeInPatientAxes)
{
  const auto ramp =
    ObliqueImage<Floats>(Size, [](const auto &, const auto & p) { return 2 * p[0] - 3 * p[1] + 6 * p[2]; });
  for (const std::string sigma : { "0.01", "1", "2.5" })
  {
    EXPECT_THAT(
      At(FeatureFilter(
           ramp, voxclass::Text("smooth:", sigma, ",gradient:", sigma, ",direction:", sigma, ",laplacian:", sigma)),
         Middle),
      Pointwise(DoubleNear(2e-4), Row{ ramp->GetPixel(Middle), 7, 2 / 7.0, -3 / 7.0, 6 / 7.0, 0 }))
      << sigma;
  }
}

TEST(Features, OfARampAreTheSameAlongEveryAxisOfThickSlices)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    const auto ramp = ObliqueImage<Floats>(
      Size, [&](const auto & index, const auto &) { return index[axis] * (axis == 2 ? 3 : 1); }, { 1, 1, 3 });
    EXPECT_NEAR(At(FeatureFilter(ramp, "gradient:1"), Middle)[0], 1, 1e-5);
    // The local deviation of a unit ramp is the window's own.
    EXPECT_NEAR(At(FeatureFilter(ramp, "texture:2.9"), Middle)[0], 2.9, 5e-3);
  }
}

TEST(Features, OfAQuadricAreItsCurvatures)
{
  const auto centre = Noise(Size)->TransformIndexToPhysicalPoint<double>(Middle);
  for (const Row & curvatures : { Row{ -3, 0.5, 2 }, Row{ 1, 1, 1 }, Row{ -2, -2, 4 }, Row{ 0, 0, 1 } })
  {
    const auto quadric = ObliqueImage<Floats>(Size, [&](const auto &, const auto & p) {
      const auto d = p - centre;
      return (curvatures[1] * d[0] * d[0] + curvatures[2] * d[1] * d[1] + curvatures[0] * d[2] * d[2]) / 2;
    });
    Row expected = curvatures;
    expected.push_back(curvatures[0] + curvatures[1] + curvatures[2]);
    EXPECT_THAT(At(FeatureFilter(quadric, "hessian:1.5,laplacian:1.5"), Middle), Pointwise(DoubleNear(1e-4), expected));
  }
}

TEST(Features, In2DFollowAMirroredGrid)
{
  const auto image = ObliqueImage<itk::Image<double, 2>>({ { 30, 30 } }, [](const auto &, const auto & p) {
    return std::pow(p[0] - 100, 2) - (p[1] - 35) * (p[1] - 35) / 2;
  });
  const itk::Index<2> index{ { 10, 14 } };
  const auto p = image->TransformIndexToPhysicalPoint<double>(index);
  const Row slope{ 2 * (p[0] - 100), 35 - p[1] };
  const double length = std::hypot(slope[0], slope[1]);
  const auto filter = FeatureFilter(image, "gradient:1,direction:1,hessian:1,position");
  filter->AddLandmark(itk::MakePoint(1.0, 2.0));
  EXPECT_THAT(
    At(filter, index),
    Pointwise(DoubleNear(1e-4),
              Row{ length, slope[0] / length, slope[1] / length, -1, 2, p[0], p[1], std::hypot(p[0] - 1, p[1] - 2) }));
}

TEST(Features, GivePositionsAndDistancesInMillimetres)
{
  const auto image = Noise(Size);
  const auto filter = FeatureFilter(image, "landmark,position");
  const std::array landmarks{ itk::MakePoint(70.0, 40.0, -3.0), itk::MakePoint(-5.0, 0.0, 9.0) };
  for (const auto & landmark : landmarks)
  {
    filter->AddLandmark(landmark);
  }
  for (const Floats::IndexType & index :
       { Middle, image->GetBufferedRegion().GetIndex(), image->GetBufferedRegion().GetUpperIndex() })
  {
    const auto p = image->TransformIndexToPhysicalPoint<double>(index);
    EXPECT_THAT(
      At(filter, index),
      Pointwise(DoubleNear(1e-4),
                Row{ p.EuclideanDistanceTo(landmarks[0]), p.EuclideanDistanceTo(landmarks[1]), p[0], p[1], p[2] }));
  }
  EXPECT_THAT(filter->GetComponentNames(),
              testing::ElementsAre("landmark 1", "landmark 2", "position L", "position P", "position S"));
}

TEST(Features, OfAFlatImageAreExactlyFlatUpToItsBorder)
{
  const auto flat = ObliqueImage<Floats>({ { 5, 1, 3 } }, [](const auto &, const auto &) { return 1234.567F; });
  Row expected(10);
  expected[0] = 1234.567F;
  EXPECT_EQ(At(FeatureFilter(flat, "smooth:2,gradient:2,direction:2,laplacian:2,hessian:2,texture:2"),
               flat->GetBufferedRegion().GetIndex()),
            expected);
}

TEST(Features, MatchPlainWeightedSumsAtAnyLevel)
{
  const auto image = Noise({ { 19, 12, 7 } }, 30000);
  const auto region = image->GetBufferedRegion();
  const auto filter = FeatureFilter(image, "smooth:1.5,texture:1.5");
  for (const auto & index : itk::ImageRegionIndexRange<3>({ region.GetIndex(), { { 19, 3, 2 } } }))
  {
    std::array<double, 3> sums{};
    for (const auto & step : itk::ImageRegionIndexRange<3>({ { { -6, -8, -2 } }, { { 13, 17, 5 } } }))
    {
      Floats::IndexType other;
      double squared = 0;
      for (int axis = 0; axis < 3; ++axis)
      {
        other[axis] = std::clamp(index[axis] + step[axis], region.GetIndex(axis), region.GetUpperIndex()[axis]);
        squared += std::pow(step[axis] * image->GetSpacing()[axis] / 1.5, 2);
      }
      const double weight = std::exp(-squared / 2);
      const double value = image->GetPixel(other) - 30000.0;
      sums = { sums[0] + weight, sums[1] + weight * value, sums[2] + weight * value * value };
    }
    // A float of 30000 has steps of 0.002.
    const double mean = sums[1] / sums[0];
    ASSERT_THAT(At(filter, index),
                Pointwise(DoubleNear(0.005), Row{ 30000 + mean, std::sqrt(sums[2] / sums[0] - mean * mean) }));
  }
}

TEST(Features, AgreeWithItksRecursiveFilters)
{
  const auto waves = ObliqueImage<Floats>(
    { { 44, 50, 30 } },
    [](const auto &, const auto & p) { return 100 * std::sin(p[0] / 4) * std::cos(p[1] / 5 + p[2] / 3); },
    { 1, 0.8, 1.5 });
  const auto compare = [&](const auto & theirs, const char * feature) {
    theirs->SetInput(waves);
    theirs->SetSigma(2.0);
    theirs->Update();
    const auto ours = FeatureFilter(waves, feature);
    auto region = waves->GetBufferedRegion();
    region.ShrinkByRadius(11);
    double largest = 0;
    double worst = 0;
    for (const auto & index : itk::ImageRegionIndexRange<3>(region))
    {
      largest = std::max<double>(largest, std::abs(theirs->GetOutput()->GetPixel(index)));
      worst = std::max(worst, std::abs(At(ours, index)[0] - theirs->GetOutput()->GetPixel(index)));
    }
    // Deriche's recursion approximates a Gaussian to about a percent, and its second derivative to a few.
    EXPECT_LT(worst, 0.03 * largest) << feature;
  };
  compare(itk::SmoothingRecursiveGaussianImageFilter<Floats>::New(), "smooth:2");
  compare(itk::GradientMagnitudeRecursiveGaussianImageFilter<Floats>::New(), "gradient:2");
  compare(itk::LaplacianRecursiveGaussianImageFilter<Floats>::New(), "laplacian:2");
}

TEST(Features, AreTheSameInPiecesAndUnderAMaskAndNonFiniteVoxelsDoNotSpread)
{
  const Floats::SizeType size{ { 70, 45, 20 } };
  const auto image = Noise(size, 500);
  for (const auto & index : itk::ImageRegionIndexRange<3>({ Middle, { { 25, 20, 4 } } }))
  {
    image->SetPixel(index, NAN);
  }
  const auto whole = FeatureFilter(image, Everything);
  whole->Update();
  auto expected = Values(whole->GetOutput());
  EXPECT_EQ(whole->GetNumberOfNonFiniteVoxels(), 25 * 20 * 4);
  EXPECT_TRUE(std::all_of(expected.begin(), expected.end(), [](float value) { return std::isfinite(value); }));
  EXPECT_THAT(At(whole, Middle), testing::Each(0));
  EXPECT_NEAR(At(whole, Middle - Floats::OffsetType{ { 1, 0, 0 } })[1], 500, 1);

  const auto mask = Noise(size);
  const std::size_t columns = whole->GetComponentNames().size();
  for (std::size_t i = 0; i < expected.size() / columns; ++i)
  {
    if (float & inside = mask->GetBufferPointer()[i]; inside < 0 || i / 70 % 45 > 30)
    {
      inside = 0;
      std::fill_n(&expected[i * columns], columns, 0.0F);
    }
  }
  const auto source = InPieces(image);
  const auto pieces = FeatureFilter(image, Everything);
  pieces->SetInput(source->GetOutput());
  pieces->SetMaskImage(mask);
  const auto streamer = itk::StreamingImageFilter<Vectors, Vectors>::New();
  streamer->SetInput(pieces->GetOutput());
  streamer->Update();
  EXPECT_TRUE(Values(streamer->GetOutput()) == expected);
  EXPECT_LT(source->largestPiece, image->GetBufferedRegion().GetNumberOfPixels());
}

TEST(Features, AreStandardisedWhitenedAndWeightedOnRequestAlsoInPieces)
{
  const auto image = Noise(Size, 500);
  for (const auto scaling : { voxclass::Scaling::Standard, voxclass::Scaling::Whiten })
  {
    const auto source = InPieces(image);
    const auto filter = FeatureFilter(image, "intensity,gradient:1,smooth:0.6");
    filter->SetInput(source->GetOutput());
    filter->SetScaling(scaling);
    filter->SetFeatureWeights({ 1, 0, 3 });
    const auto streamer = itk::StreamingImageFilter<Vectors, Vectors>::New();
    streamer->SetInput(filter->GetOutput());
    streamer->Update();
    const auto values = Values(streamer->GetOutput());
    const auto meanProduct = [&](int a, int b) {
      double sum = 0;
      for (std::size_t i = 0; i < values.size(); i += 3)
      {
        sum += values[i + a] * values[i + b];
      }
      return 3 * sum / values.size();
    };
    EXPECT_THAT((Row{ meanProduct(0, 0), meanProduct(1, 1), meanProduct(2, 2) }),
                Pointwise(DoubleNear(1e-3), Row{ 1, 0, 9 }));
    EXPECT_EQ(std::abs(meanProduct(0, 2)) < 1e-3, scaling == voxclass::Scaling::Whiten);
  }
}

TEST(Features, ListEachChannelWithinEachFeature)
{
  const auto first = Noise(Size);
  const auto second = Noise(Size, 9);
  const auto filter = FeatureFilter(first, "gradient:1,intensity");
  filter->AddChannel(second);
  EXPECT_EQ(At(filter, Middle),
            (Row{ At(FeatureFilter(first, "gradient:1"), Middle)[0],
                  At(FeatureFilter(second, "gradient:1"), Middle)[0],
                  first->GetPixel(Middle),
                  second->GetPixel(Middle) }));
}

TEST(Features, RefuseAScaleFarWiderThanTheVoxelsAndALandmarkWithoutPoints)
{
  EXPECT_THAT([] { FeatureFilter(Noise(Size), "smooth:500")->Update(); }, voxclass::Refuses("too wide"));
  EXPECT_THAT([] { FeatureFilter(Noise(Size), "landmark")->Update(); }, voxclass::Refuses("landmark point"));
}
} // namespace
