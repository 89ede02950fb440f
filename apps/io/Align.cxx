#include "io/Image.h"
#include "io/NiftiFrame.h"
#include "io/Resample.h"
#include "io/Sources.h"
#include "io/read/FileImage.h"
#include "voxclass/Error.h"

namespace voxclass
{
namespace
{
/** How many voxels of the reference lie within the image, counted row by row. */
std::int64_t
CountCovered(const IndexMap & map, const Box & reference, const Box & image)
{
  std::int64_t covered = 0;
  ForEachRow(reference, [&](const Index & start) {
    const auto [begin, end] = map.Within(image, start, reference.end[0]);
    covered += end - begin;
  });
  return covered;
}

/** The grid as nibabel sees it. */
Grid
SformGrid(const Image & image)
{
  const bool overruled = image.niftiFrame && image.niftiFrame->overruledSform;
  return overruled ? image.niftiFrame->overruledSform->ToGrid(image.grid.dimension, image.grid.extent.end) : image.grid;
}

/** Whether the image was drawn on the slices of a tilted or uneven series as ITK loads them: from the same first
 * slice, but stacked straight and evenly. Its positions in space are then as wrong as that stack's. */
bool
FollowsStack(const Image & image, const Image & reference)
{
  if (!reference.stack || image.stack || image.grid.extent != reference.stack->grid.extent ||
      image.grid.Matches(reference.grid))
  {
    return false;
  }
  Grid first = image.grid;
  Grid wanted = reference.stack->grid;
  first.extent.end[2] = wanted.extent.end[2] = 1;
  return wanted.Matches(first) && Dot(Axis(first, 2), Axis(wanted, 2)) > 0;
}

Image
OntoStack(const Image & image, const SliceStack & stack, Content content)
{
  FileImage stacked(image.name, image.fileFormat);
  static_cast<Image &>(stacked) = image;
  stacked.grid = stack.grid;
  stacked.slices = stack.slices;
  Regularise(stacked, content, {});
  stacked.notes.back() = Text(image.name, " was laid on the scan slice by slice, and resampled with it.");
  return stacked;
}

bool
SharesGrid(Image & image, const Image & reference)
{
  if (image.placed && reference.placed && image.grid.dimension == reference.grid.dimension)
  {
    return image.grid.Matches(reference.grid) || SformGrid(image).Matches(SformGrid(reference));
  }
  // What was cropped from a picture in a viewer has a position relative to ITK's default one for that picture.
  const bool sameDimension = image.grid.dimension == reference.grid.dimension ||
                             (image.grid.extent.Size(2) == 1 && reference.grid.extent.Size(2) == 1);
  if (image.grid.extent != reference.grid.extent && image.placed && sameDimension)
  {
    return false;
  }
  if (image.grid.extent != reference.grid.extent)
  {
    throw Error(image.name,
                " has ",
                SizeText(image.grid.extent.end, image.grid.dimension),
                " voxels and ",
                reference.name,
                " has ",
                SizeText(reference.grid.extent.end, reference.grid.dimension),
                ", and they share no position in space to align them by; give images of one size.");
  }
  if (image.grid.extent.Size(2) > 1 && image.placed != reference.placed)
  {
    image.notes.push_back(Text(
      image.name, " was laid on ", reference.name, " voxel by voxel, since one of them has no position in space."));
  }
  return true;
}
} // namespace

Image
Align(Image image, const Image & reference, Content content, Label unlabelled)
{
  if (FollowsStack(image, reference))
  {
    image = OntoStack(image, *reference.stack, content);
  }
  const Grid own = image.grid;
  const bool same = SharesGrid(image, reference);
  image.grid = reference.grid;
  image.niftiFrame = reference.niftiFrame;
  image.placed = reference.placed;
  if (same)
  {
    return image;
  }

  const IndexMap map(reference.grid, own);
  const std::int64_t covered = CountCovered(map, reference.grid.extent, own.extent);
  const bool partial = covered < reference.grid.extent.Count();
  if (content == Content::Labels && own.extent == reference.grid.extent && 2 * covered < own.extent.Count())
  {
    throw Error(image.name,
                " does not overlap ",
                covered > 0 ? "most of " : "",
                reference.name,
                " in space, though it has its size; if it was drawn on that image, copy the image's origin and axes "
                "into its header.");
  }
  if (covered == 0)
  {
    throw Error(
      image.name, " does not overlap ", reference.name, " in space; check that both belong to the same scan.");
  }
  const bool nearest = map.IsExact() || content == Content::Labels;
  if (!map.IsExact())
  {
    image.notes.push_back(Text(image.name,
                               " lies on another grid than ",
                               reference.name,
                               " and was resampled ",
                               nearest ? "by nearest neighbour." : "linearly."));
  }
  if (partial && content == Content::Intensities)
  {
    image.notes.push_back(Text(image.name,
                               " covers only ",
                               covered,
                               " of the ",
                               reference.grid.extent.Count(),
                               " voxels of ",
                               reference.name,
                               "; the rest are left out."));
  }

  const double outside = !partial                          ? 0
                         : content == Content::Intensities ? std::nan("")
                         : content == Content::Labels      ? unlabelled
                                                           : 0;
  PixelFormat format = image.source->Format();
  if (!nearest)
  {
    format.scalar = Scalar::Float32;
  }
  else if (!Holds(format.scalar, outside))
  {
    format.scalar = Scalar::Float64;
  }

  // Unless slices map to slices, each slab reaches through the whole file.
  const int axis = own.SlabAxis();
  const bool piecewise = map.IsExact() && std::abs(map.Step(axis)[axis]) == 1;
  if (!piecewise)
  {
    image.heldBytes += own.extent.Count() * image.source->Format().Bytes();
  }
  image.source = SlabSource(format, reference.grid, [=, inner = image.source](const Volume & slab) {
    const Box reach = piecewise ? map.Reach(slab.box, own.extent) : own.extent;
    Resample(reach.Empty() ? Volume{ {}, inner->Format(), nullptr, nullptr } : inner->Load(reach),
             own.extent,
             map,
             nearest,
             outside,
             slab);
  });
  return image;
}
} // namespace voxclass
