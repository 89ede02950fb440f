#include "Scans.h"
#include "support/RealData.h"

#include "itkMetaImageIO.h"

namespace voxclass::scans
{
namespace
{
class BrainWeb : public testing::Test
{
protected:
  void
  SetUp() override
  {
    SKIP_WITHOUT_DATA("brainweb/labels_csf_gm_wm.mha");
    m_Truth = this->Read("labels_csf_gm_wm");
  }

  Volume
  Read(const std::string & name) const
  {
    const auto file = itk::MetaImageIO::New();
    file->SetFileName(RealData("brainweb/" + name + ".mha"));
    file->ReadImageInformation();
    itk::ImageIORegion region(3);
    for (int axis = 0; axis < 3; ++axis)
    {
      region.SetSize(axis, m_Grid.extent.Size(axis));
    }
    file->SetIORegion(region);
    Volume volume = Volume::Allocate(m_Grid.extent, { Scalar::UInt8 });
    file->Read(volume.data);
    return volume;
  }

  double
  Dice(const std::vector<Volume> & images) const
  {
    Outputs outputs;
    outputs.labels = Volume::Allocate(m_Grid.extent, { Scalar::UInt8 });
    Segmenter(Recipe{}, SubjectOf(m_Grid, images, m_Truth), {}).Segment(m_Grid.extent, outputs, {});
    return EvaluateOverlap(outputs.labels, m_Truth, m_Grid).MeanDice();
  }

  Grid m_Grid = GridOf({ 181, 217, 180 });
  Volume m_Truth;
};

TEST_F(BrainWeb, T1)
{
  EXPECT_GE(this->Dice({ this->Read("brainweb165a10f17") }), 0.967);
}

TEST_F(BrainWeb, ThreeContrasts)
{
  EXPECT_GE(
    this->Dice({ this->Read("brainweb165a10f17"), this->Read("brainweb1e5a10f17"), this->Read("brainweb1e1a10f20") }),
    0.970);
}

TEST_F(BrainWeb, ShadedAndNoisy)
{
  const Volume t1 = this->Read("brainweb165a10f17");
  const Volume poor = Paint(m_Grid, [&](const Index & v) {
    const double field = 1 + 0.2 * std::sin((v[0] - 90) / 50.0) * std::cos((v[1] - 90) / 80.0);
    return *m_Truth.At<std::uint8_t>(v) == 0
             ? 0
             : std::hypot(field * *t1.At<std::uint8_t>(v) + 6 * Noise(v), 6 * Noise(v, 1));
  });
  EXPECT_GE(this->Dice({ poor }), 0.95);
}
} // namespace
} // namespace voxclass::scans
