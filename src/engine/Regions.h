#ifndef voxclass_Regions_h
#define voxclass_Regions_h

#include "classifiers/Classifier.h"
#include "engine/Sampling.h"
#include "engine/Selection.h"

#include <unordered_map>

namespace voxclass
{
/** The regions of a subject, in rising order of their values. */
struct Regions
{
  std::vector<Label> labels;

  /** One voxel for each region, with its mean features and intensity. */
  Sample means;

  /** What k-means clusters: the mean of each scaled feature, the standard deviation of each, and a term for size. */
  Block descriptors;

  static int
  DescriptorColumns(int scaledColumns)
  {
    return 2 * scaledColumns + 1;
  }

  Regions(const Subject & subject,
          const ScanState & scan,
          const FeatureList & features,
          const Scaler & scaler,
          const Execution & execution);
};

/** The verdict on each region of one subject. */
class RegionClasses
{
public:
  RegionClasses(const Regions & regions, const Classifier & classifier, int classes);

  /** Gives each selected voxel, all of which lie in a region, the class and scores of that region. */
  void
  Predict(const Piece & piece, const Selection & selection, const Prediction & prediction) const;

private:
  std::unordered_map<Label, std::int64_t> m_Places;
  std::vector<std::int32_t> m_Classes;
  Block m_Scores;
};
} // namespace voxclass

#endif
