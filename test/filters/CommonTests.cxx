// What every labelling filter promises.
#include "Images.h"
#include "itkApplyClassifierImageFilter.h"
#include "itkAutoClassifierImageFilter.h"
#include "itkGaussianBayesImageFilter.h"
#include "itkGaussianMixtureImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkImageRegionSplitterMultidimensional.h"
#include "itkKMeansImageFilter.h"
#include "itkKNNClassifierImageFilter.h"
#include "itkMetaImageIOFactory.h"
#include "itkParzenClassifierImageFilter.h"
#include "itkStreamingImageFilter.h"
#include "support/Scratch.h"

#include <numeric>
#include <random>
#include <thread>

using testing::HasSubstr;
using voxclass::Refuses;

namespace
{
constexpr Floats::SizeType Size{ { 45, 38, 41 } };

template <typename TIndex>
unsigned char
TissueAt(const TIndex & index)
{
  return static_cast<unsigned char>(1 + (index[0] + 3) / 8 % 3);
}

/** Three tissues in stripes, with whole values that every pixel type holds. */
template <typename TImage>
typename TImage::Pointer
Stripes(const typename TImage::SizeType & size, double noise)
{
  std::mt19937 random(size[0]);
  std::normal_distribution<double> normal(0, noise);
  return ObliqueImage<TImage>(size, [&](const auto & index, const auto &) {
    return static_cast<typename TImage::PixelType>(
      std::clamp(std::round(30 * TissueAt(index) + normal(random)), 0.0, 127.0));
  });
}

template <typename TImage>
typename TImage::Pointer
Scribbles(const typename TImage::SizeType & size)
{
  return ObliqueImage<TImage>(size, [](const auto & index, const auto &) {
    return index[1] % 9 == 2 && index[TImage::ImageDimension - 1] % 4 != 1 ? TissueAt(index) : 0;
  });
}

template <typename TImage>
typename TImage::Pointer
Streamed(TImage * output, unsigned pieces, bool inBlocks = false)
{
  const auto streamer = itk::StreamingImageFilter<TImage, TImage>::New();
  streamer->SetInput(output);
  streamer->SetNumberOfStreamDivisions(pieces);
  if (inBlocks)
  {
    streamer->SetRegionSplitter(itk::ImageRegionSplitterMultidimensional::New());
  }
  streamer->Update();
  return streamer->GetOutput();
}

class AnyFilter : public testing::TestWithParam<std::string>
{
protected:
  template <typename TImage>
  static auto
  New(const itk::SmartPointer<TImage> & image)
  {
    using Labels = itk::Image<unsigned char, TImage::ImageDimension>;
    typename itk::VoxelClassifierImageFilter<TImage, Labels>::Pointer filter;
    const std::string & name = GetParam();
    if (name == "KMeans")
    {
      filter = itk::KMeansImageFilter<TImage>::New();
    }
    if (name == "KNN")
    {
      filter = itk::KNNClassifierImageFilter<TImage>::New();
    }
    if (name == "Parzen")
    {
      filter = itk::ParzenClassifierImageFilter<TImage>::New();
    }
    if (name == "Bayes")
    {
      filter = itk::GaussianBayesImageFilter<TImage>::New();
    }
    if (name == "Mixture")
    {
      filter = itk::GaussianMixtureImageFilter<TImage>::New();
    }
    if (name == "Auto")
    {
      filter = itk::AutoClassifierImageFilter<TImage>::New();
    }
    filter->SetInput(image);
    if (IsTrained())
    {
      filter->SetTrainingImage(Scribbles<Labels>(image->GetLargestPossibleRegion().GetSize()));
    }
    return filter;
  }

  static bool
  IsTrained()
  {
    return GetParam() != "KMeans" && GetParam() != "Mixture";
  }

  /** With overlapping classes, a sample, a mask, a halo and a landmark, so that any slip changes labels. */
  auto
  NewDemanding() const
  {
    auto filter = New(m_Image);
    filter->SetMaskImage(m_Mask);
    filter->SetFeatures("intensity,gradient:1.5");
    filter->AddLandmark(itk::MakePoint(90.0, 20.0, 5.0));
    filter->SetMaximumNumberOfSamples(3000);
    return filter;
  }

  template <typename TFilter>
  static auto
  LabelsOf(const TFilter & filter)
  {
    filter->Update();
    return Values(filter->GetOutput());
  }

  Floats::Pointer m_Image = Stripes<Floats>(Size, 12);
  Floats::Pointer m_Mask = ObliqueImage<Floats>(Size, [](const auto & index, const auto &) {
    return (index[0] + index[1] + 3) % 17 < 3 ? 0.0F : (index[2] % 2 == 0 ? -0.25F : 300.0F);
  });
};

INSTANTIATE_TEST_SUITE_P(,
                         AnyFilter,
                         testing::Values("KMeans", "KNN", "Parzen", "Bayes", "Mixture", "Auto"),
                         [](const auto & test) { return test.param; });

TEST_P(AnyFilter, FindsClearTissuesOnTheInputsGridIn2DAnd3D)
{
  const auto check = [](const auto & image) {
    const auto filter = New(image);
    filter->Update();
    EXPECT_TRUE(voxclass::GridOf(*filter->GetOutput()).Matches(voxclass::GridOf(*image)));
    EXPECT_THAT(filter->GetLabels(), testing::ElementsAre(1, 2, 3));
    const auto truth = ObliqueImage<std::remove_pointer_t<decltype(filter->GetOutput())>>(
      image->GetBufferedRegion().GetSize(), [](const auto & index, const auto &) { return TissueAt(index); });
    EXPECT_EQ(LabelsOf(filter), Values(truth.GetPointer()));
  };
  check(Stripes<Floats>(Size, 2));
  check(Stripes<itk::Image<short, 2>>({ { 70, 50 } }, 2));
}

TEST_P(AnyFilter, GivesTheSameOutputsOnAnyNumberOfThreads)
{
  const auto run = [&](unsigned threads) {
    const auto filter = this->NewDemanding();
    filter->GetMultiThreader()->SetMaximumNumberOfThreads(threads);
    filter->SetNumberOfWorkUnits(threads);
    filter->ComputePosteriorsOn();
    const auto labels = LabelsOf(filter);
    return std::pair(labels, Values(filter->GetPosteriors()));
  };
  EXPECT_TRUE(run(1) == run(8));
}

TEST_P(AnyFilter, StreamsInSmallPiecesWithOneFitAndTheSameLabels)
{
  const auto expected = LabelsOf(this->NewDemanding());
  for (const bool inBlocks : { false, true })
  {
    const auto image = InPieces(m_Image);
    const auto mask = InPieces(m_Mask);
    const auto filter = this->NewDemanding();
    filter->SetInput(image->GetOutput());
    filter->SetMaskImage(mask->GetOutput());
    EXPECT_EQ(Values(Streamed(filter->GetOutput(), 20, inBlocks).GetPointer()), expected);
    EXPECT_EQ(filter->GetNumberOfFits(), 1);
    EXPECT_LT(image->largestPiece, m_Image->GetBufferedRegion().GetNumberOfPixels() * 3 / 4)
      << "The halo takes up to half.";

    // A second round reads each piece at most once, and fits nothing.
    image->executions = 0;
    Streamed(filter->GetOutput(), 5);
    EXPECT_LE(image->executions, 5);
    EXPECT_EQ(filter->GetNumberOfFits(), 1);
  }
}

TEST_P(AnyFilter, WritesLabelsAndPosteriorsThroughAStreamingWriter)
{
  itk::MetaImageIOFactory::RegisterOneFactory();
  const Scratch scratch;
  const auto whole = this->NewDemanding();
  whole->ComputePosteriorsOn();
  whole->Update();
  const auto image = InPieces(m_Image);
  const auto filter = this->NewDemanding();
  filter->SetInput(image->GetOutput());
  const auto write = [&](auto * output) {
    using Image = std::remove_pointer_t<decltype(output)>;
    const auto writer = itk::ImageFileWriter<Image>::New();
    writer->SetInput(output);
    writer->SetFileName(scratch / "out.mha");
    writer->SetNumberOfStreamDivisions(7);
    writer->Update();
    EXPECT_LT(output->GetBufferedRegion().GetSize(2), Size[2] / 4);
    return Values(itk::ReadImage<Image>(scratch / "out.mha").GetPointer());
  };
  EXPECT_EQ(write(filter->GetOutput()), Values(whole->GetOutput()));
  filter->ComputePosteriorsOn();
  EXPECT_TRUE(write(filter->GetPosteriors()) == Values(whole->GetPosteriors()));
}

TEST_P(AnyFilter, LabelsExactlyTheMaskWithPosteriorsThatAgree)
{
  const auto filter = this->NewDemanding();
  EXPECT_THAT([&] { filter->GetPosteriors(); }, Refuses("ComputePosteriorsOn"));
  filter->ComputePosteriorsOn();
  EXPECT_EQ(filter->GetNumberOfIndexedOutputs(), 1);
  const auto labels = LabelsOf(filter);
  const auto posteriors = Values(filter->GetPosteriors());
  for (std::size_t i = 0; i < labels.size(); ++i)
  {
    const float * own = &posteriors[3 * i];
    ASSERT_EQ(labels[i] != 0, m_Mask->GetBufferPointer()[i] != 0);
    if (labels[i] == 0)
    {
      ASSERT_EQ(own[0] + own[1] + own[2], 0);
    }
    else if (GetParam() == "KMeans")
    {
      ASSERT_EQ(own[labels[i] - 1], *std::min_element(own, own + 3));
    }
    else
    {
      ASSERT_NEAR(own[0] + own[1] + own[2], 1, 1e-5);
      ASSERT_NEAR(own[labels[i] - 1], *std::max_element(own, own + 3), 1e-6);
    }
  }
}

TEST_P(AnyFilter, GivesTheSameLabelsForAnyPixelTypeOrLayoutOfChannels)
{
  const Floats::SizeType size{ { 30, 20, 9 } };
  const auto floats = Stripes<Floats>(size, 12);
  const auto expected = LabelsOf(New(floats));
  EXPECT_EQ(LabelsOf(New(Stripes<Bytes>(size, 12))), expected);
  EXPECT_EQ(LabelsOf(New(Stripes<itk::Image<long, 3>>(size, 12))), expected);

  const auto second = Stripes<itk::Image<double, 3>>(size, 20);
  const auto third = Stripes<itk::Image<signed char, 3>>(size, 30);
  const auto separate = New(floats);
  separate->AddChannel(second);
  separate->AddChannel(third);
  const auto stacked = ObliqueImage<Vectors>(
    size,
    [&](const auto & index, const auto &) {
      Vectors::PixelType pixel(3);
      pixel[0] = floats->GetPixel(index);
      pixel[1] = second->GetPixel(index);
      pixel[2] = third->GetPixel(index);
      return pixel;
    },
    { 1, 0.8, 3 },
    3);
  const auto colours =
    ObliqueImage<itk::Image<itk::RGBAPixel<unsigned short>, 3>>(size, [&](const auto & index, const auto &) {
      itk::RGBAPixel<unsigned short> pixel;
      pixel.Set(floats->GetPixel(index), second->GetPixel(index), third->GetPixel(index), index[1] % 2 * 9000);
      return pixel;
    });
  EXPECT_NE(LabelsOf(separate), expected);
  EXPECT_EQ(LabelsOf(New(stacked)), LabelsOf(separate));
  EXPECT_EQ(LabelsOf(New(colours)), LabelsOf(separate));
}

TEST_P(AnyFilter, SavesAModelThatReproducesTheLabelsFromSeveralThreads)
{
  const Scratch scratch;
  auto filter = this->NewDemanding();
  const auto expected = LabelsOf(filter);
  filter->SaveModel(scratch / "model.json");
  const voxclass::Model model = filter->GetModel();
  filter = nullptr;

  std::vector<std::thread> threads;
  threads.reserve(3);
  std::array<itk::ApplyClassifierImageFilter<Floats>::Pointer, 3> filters;
  for (auto & apply : filters)
  {
    apply = itk::ApplyClassifierImageFilter<Floats>::New();
    threads.empty() ? apply->LoadModel(scratch / "model.json") : apply->SetModel(model);
    apply->SetInput(Stripes<Floats>(Size, 12));
    apply->SetMaskImage(
      ObliqueImage<Floats>(Size, [&](const auto & index, const auto &) { return m_Mask->GetPixel(index); }));
    apply->AddLandmark(itk::MakePoint(90.0, 20.0, 5.0));
    threads.emplace_back([&] { EXPECT_EQ(LabelsOf(apply), expected); });
  }
  for (auto & thread : threads)
  {
    thread.join();
  }
}

TEST_P(AnyFilter, RunsAgainOnlyAfterAChange)
{
  const auto source = InPieces(m_Image);
  const auto filter = this->NewDemanding();
  filter->SetInput(source->GetOutput());
  int runs = 0;
  filter->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { ++runs; });
  const auto runsAfter = [&](const std::function<void()> & change) {
    change();
    filter->Update();
    return runs;
  };
  EXPECT_EQ(runsAfter([] {}), 1);
  EXPECT_EQ(runsAfter([&] { filter->SetFeatures(filter->GetFeatures()); }), 1);
  EXPECT_EQ(runsAfter([&] { filter->SetSeed(5); }), 2);
  EXPECT_EQ(runsAfter([&] { m_Mask->Modified(); }), 3);
  EXPECT_EQ(runsAfter([&] { source->Modified(); }), 4);
  EXPECT_EQ(filter->GetNumberOfFits(), 4);
}

TEST_P(AnyFilter, ReportsProgressAndCanBeAborted)
{
  const auto filter = this->NewDemanding();
  // Only the calling thread reports, so with more threads the number of reports varies.
  filter->SetNumberOfWorkUnits(1);
  std::vector<float> seen;
  float abortAt = 2;
  filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    seen.push_back(filter->GetProgress());
    if (seen.back() > abortAt)
    {
      filter->AbortGenerateDataOn();
    }
  });
  const auto expected = LabelsOf(filter);
  EXPECT_GT(seen.size(), 3);
  EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
  EXPECT_EQ(seen.back(), 1);
  filter->SetNumberOfWorkUnits(2);
  for (const float share : { 0.0F, 0.31F })
  {
    abortAt = share;
    filter->Modified();
    EXPECT_THROW(filter->Update(), itk::ProcessAborted);
  }
  abortAt = 2;
  EXPECT_EQ(LabelsOf(filter), expected);
}

TEST_P(AnyFilter, AcceptsARoundedOriginButNotHalfAVoxel)
{
  const auto filter = this->NewDemanding();
  auto origin = m_Mask->GetOrigin();
  origin[0] = 83.020248;
  m_Mask->SetOrigin(origin);
  EXPECT_NO_THROW(filter->Update());
  origin[0] += 0.5;
  m_Mask->SetOrigin(origin);
  EXPECT_THAT([&] { filter->Update(); }, Refuses("\"MaskImage\" does not lie on"));
}

TEST(LabelOutput, RefusesALabelThatItsPixelsCannotHold)
{
  const auto filter = itk::GaussianBayesImageFilter<Floats>::New();
  filter->SetInput(Stripes<Floats>(Size, 2));
  filter->SetTrainingImage(
    ObliqueImage<Floats>(Size, [](const auto & index, const auto &) { return 100 * TissueAt(index); }));
  EXPECT_THAT([&] { filter->Update(); }, Refuses("label 300 does not fit"));
}

TEST_P(AnyFilter, PrintsItsParameters)
{
  std::ostringstream text;
  this->NewDemanding()->Print(text);
  EXPECT_THAT(text.str(),
              testing::AllOf(HasSubstr("Features: intensity,gradient:1.5"), HasSubstr("Scaling: standard")));
}
} // namespace
