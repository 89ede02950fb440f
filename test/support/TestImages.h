#ifndef voxclass_test_TestImages_h
#define voxclass_test_TestImages_h

#include "io/Geometry.h"
#include "io/ImageWriter.h"
#include "io/Sources.h"
#include "support/Matchers.h"
#include "support/Volumes.h"
#include "support/WriteImage.h"

namespace voxclass
{
inline Grid
PlainGrid(const Index & size, int dimension = 3)
{
  return Placement().ToGrid(dimension, size);
}

/** Anisotropic, turned about two axes, and off centre. */
inline Grid
ObliqueGrid(const Index & size)
{
  const Placement placement{
    { 0.9 * Point{ 0.8, 0.6, 0 }, 1.1 * Point{ -0.576, 0.768, 0.28 }, 2.5 * Point{ 0.168, -0.224, 0.96 } },
    { 83.020264, -40.5, 12.25 }
  };
  return placement.ToGrid(3, size);
}

/** Values from 1 to 127 that differ between neighbours along every axis and between components. */
inline Volume
Pattern(const Grid & grid, const PixelFormat & format = { Scalar::Int16 })
{
  return MakeVolume(grid, format, [](const Index & at, int component) {
    return 1 + (at[0] + 11 * at[1] + 47 * at[2] + 29 * component) % 127;
  });
}

/** Writes an image and returns its path. */
inline std::string
Saved(const std::string & path, const Grid & grid, const Volume & volume, const WriteOptions & options = {})
{
  WriteImage(path, grid, volume, options);
  return path;
}

} // namespace voxclass

#endif
