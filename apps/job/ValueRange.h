#ifndef voxclass_job_ValueRange_h
#define voxclass_job_ValueRange_h

#include "io/Image.h"

#include <limits>

namespace voxclass
{
struct ValueRange
{
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -std::numeric_limits<double>::infinity();
  std::int64_t nonFinite = 0;
};

/** Over all channels. It reads every voxel, and so refuses a corrupt file. */
ValueRange
FindValueRange(const Image & image);
} // namespace voxclass

#endif
