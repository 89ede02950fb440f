#ifndef voxclass_report_Intensities_h
#define voxclass_report_Intensities_h

#include "report/Piece.h"

namespace voxclass::report
{
/** The report shows no more channels than these first ones. */
constexpr int MostShownChannels = 4;

struct Range
{
  double low = 0;
  double high = 1;
};

/** From the `tail` quantile of the lowest group of values to the opposite quantile of the highest. Never empty. */
Range
CentralRange(std::vector<std::vector<float>> groups, double tail);

/** What the report keeps of one voxel. */
struct VoxelValues
{
  ClassNumber number = 0;
  std::array<float, MostShownChannels> input{};

  /** The input itself where no bias field was removed. */
  std::array<float, MostShownChannels> corrected{};
};

/** Keeps the values of evenly spread voxels of each class, and of the voxels of a feature sample. */
class Intensities
{
public:
  Intensities(const Segmenter & segmenter, FeatureSample sample);

  void
  Add(const Piece & piece);

  /** For each class, the values of one channel. */
  std::vector<std::vector<float>>
  PerClass(int channel, bool corrected) const;

  const FeatureSample &
  Sample() const
  {
    return m_Sample;
  }

  /** For each voxel of Sample(). */
  const std::vector<VoxelValues> &
  SampleValues() const
  {
    return m_SampleValues;
  }

private:
  /** Every `stride`th voxel of a class. The stride grows whenever the list is full. */
  struct Thinned
  {
    std::int64_t seen = 0;
    std::int64_t stride = 1;
    std::int64_t next = 0;
    std::vector<VoxelValues> values;
  };

  std::vector<Thinned> m_Classes;
  FeatureSample m_Sample;
  std::vector<VoxelValues> m_SampleValues;
};
} // namespace voxclass::report

#endif
