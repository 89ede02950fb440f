#ifndef voxclass_ScanState_h
#define voxclass_ScanState_h

#include "voxclass/Subject.h"

namespace voxclass
{
/** Changes intensities as they are read, before any feature is computed. */
class IntensityCorrection
{
public:
  virtual ~IntensityCorrection() = default;

  /** Corrects `count` values along x. What a voxel becomes must not depend on where the row starts. */
  virtual void
  Apply(int channel, const Index & start, std::int64_t count, float * values) const = 0;
};

class RegionClasses;

/** What is estimated for each scan anew, and so is not part of a model. */
struct ScanState
{
  /** Null: intensities are taken as they are. */
  std::shared_ptr<const IntensityCorrection> correction;

  /** The part of it that removes the bias field and keeps the scan's own scale. Null if there is no field. */
  std::shared_ptr<const IntensityCorrection> unshading;

  /** The standard deviation of each corrected channel's noise, where a feature needs it. */
  std::vector<double> noise;

  /** The position feature is (point - centre) / unit, along L, P and S. */
  Point centre{};
  Point unit{ 1, 1, 1 };

  /** Set where the model clusters regions. */
  std::shared_ptr<const RegionClasses> regions;
};
} // namespace voxclass

#endif
