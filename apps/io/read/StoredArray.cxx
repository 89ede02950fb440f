#include "io/read/StoredArray.h"

#include "io/Sources.h"

#include <algorithm>
#include <cstring>

namespace voxclass
{
namespace
{
/** Copies bytes of the array. Each call asks for later ones than the last. */
using ReadBytes = std::function<void(std::int64_t position, void * data, std::int64_t size)>;

bool
IsScaled(const StoredArray & array)
{
  return array.slope != 1 || array.intercept != 0;
}

void
SwapBytes(Scalar scalar, char * data, std::int64_t size)
{
  VisitScalar(scalar, [&](auto zero) {
    for (char * value = data; value < data + size; value += sizeof(zero))
    {
      std::reverse(value, value + sizeof(zero));
    }
  });
}

/** Fills whole slices: in the machine's byte order, scaled, and with the volumes side by side as components. */
void
Unpack(const StoredArray & array, const Box & extent, const ReadBytes & read, const Volume & slab)
{
  const std::int64_t storedBytes = array.format.Bytes();
  const std::int64_t first = extent.Offset(slab.box.begin);
  const int components = array.format.components;
  const int volumes = slab.format.components / components;
  if (volumes == 1 && !IsScaled(array) && !array.swapped)
  {
    return read(first * storedBytes, slab.data, slab.Bytes());
  }

  const std::int64_t chunk = std::max<std::int64_t>((1 << 16) / components, 1);
  const std::int64_t volumeBytes = slab.format.Bytes() / volumes;
  std::vector<char> stored(chunk * storedBytes);
  std::vector<float> scaled(chunk * components);
  for (int volume = 0; volume < volumes; ++volume)
  {
    for (std::int64_t done = 0; done < slab.box.Count(); done += chunk)
    {
      const std::int64_t count = std::min(chunk, slab.box.Count() - done);
      read((volume * extent.Count() + first + done) * storedBytes, stored.data(), count * storedBytes);
      if (array.swapped)
      {
        SwapBytes(array.format.scalar, stored.data(), count * storedBytes);
      }
      const void * values = stored.data();
      if (IsScaled(array))
      {
        VisitScalar(array.format.scalar, [&](auto zero) {
          const auto * numbers = static_cast<const decltype(zero) *>(values);
          std::transform(numbers,
                         numbers + count * components,
                         scaled.data(),
                         [slope = array.slope, intercept = array.intercept](double number) {
                           return static_cast<float>(number * slope + intercept);
                         });
        });
        values = scaled.data();
      }
      CopyStrided(values,
                  volumeBytes,
                  static_cast<char *>(slab.data) + (done * volumes + volume) * volumeBytes,
                  slab.format.Bytes(),
                  volumeBytes,
                  count);
    }
  }
}

Volume
ReadWhole(const StoredArray & array, const Box & extent, const PixelFormat & format)
{
  Volume whole = Volume::Allocate(extent, format);
  if (array.decode)
  {
    const std::shared_ptr<const void> decoded = array.decode();
    Unpack(
      array,
      extent,
      [&](std::int64_t position, void * data, std::int64_t size) {
        std::memcpy(data, static_cast<const char *>(decoded.get()) + position, size);
      },
      whole);
    return whole;
  }
  Inflater inflater(*array.file, array.offset);
  inflater.Skip(array.skipped);
  Unpack(array, extent, [&](std::int64_t, void * data, std::int64_t size) { inflater.Read(data, size); }, whole);
  inflater.Finish();
  return whole;
}
} // namespace

void
AttachVoxels(Image & image, StoredArray array)
{
  const Box extent = image.grid.extent;
  const std::int64_t storedBytes = extent.Count() * image.volumes * array.format.Bytes();
  PixelFormat format = array.format;
  if (image.volumes > 1)
  {
    format = { format.scalar, static_cast<int>(format.components * image.volumes) };
  }
  if (IsScaled(array))
  {
    format.scalar = Scalar::Float32;
  }

  if (!array.decode)
  {
    if (array.offset < 0)
    {
      array.offset = std::max<std::int64_t>(array.file->Size() - storedBytes, 0);
    }
    if (array.skipped + storedBytes > (array.file->Size() - array.offset) * (array.deflated ? BestDeflateRatio : 1))
    {
      RefuseTruncated(array.file->Path());
    }
    if (array.file->Path() != image.name)
    {
      image.files.push_back(array.file->Path());
    }
  }

  if (array.decode || array.deflated)
  {
    image.heldBytes = extent.Count() * format.Bytes() + (array.decode ? storedBytes : 0);
    image.source = WholeSource(format, [=] { return ReadWhole(array, extent, format); });
    return;
  }
  image.source = SlabSource(format, image.grid, [=](const Volume & slab) {
    Unpack(
      array,
      extent,
      [&](std::int64_t position, void * data, std::int64_t size) {
        array.file->ReadAt(array.offset + position, data, size);
      },
      slab);
  });
}
} // namespace voxclass
