#ifndef voxclass_report_Pictures_h
#define voxclass_report_Pictures_h

#include "report/Intensities.h"
#include "report/Lattice.h"

#include <algorithm>

namespace voxclass::report
{
using Bytes = std::vector<std::uint8_t>;

/** Not a number becomes 0. */
inline std::uint8_t
ToByte(float value)
{
  return static_cast<std::uint8_t>(value > 0 ? std::min(value + 0.5F, 255.F) : 0);
}

/** One channel, or the three of a colour image, and the values that are black and white. */
struct ShownImage
{
  std::string name;
  int channel = 0;
  int components = 1;
  Range window;
};

/** The windowed values of each image at the lattice's voxels. */
std::vector<Bytes>
ReadImages(const Subject & subject,
           const Lattice & lattice,
           const std::vector<ShownImage> & images,
           const Execution & execution);

/** A JPEG data URL of all slices, `columns` to a row. */
std::string
Mosaic(const Bytes & volume, const Index & size, int components, int columns, int quality);

/** A small JPEG data URL of the classes over one slice. */
std::string
Thumbnail(const Grid & grid,
          const Lattice & lattice,
          const Bytes & image,
          const std::vector<ClassNumber> & numbers,
          const std::vector<ClassInfo> & classes);
} // namespace voxclass::report

#endif
