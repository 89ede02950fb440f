#include "report/Pictures.h"

#include "report/Encoding.h"
#include "report/Planes.h"

#include <cmath>

namespace voxclass::report
{
std::vector<Bytes>
ReadImages(const Subject & subject,
           const Lattice & lattice,
           const std::vector<ShownImage> & images,
           const Execution & execution)
{
  std::vector<Bytes> volumes;
  volumes.reserve(images.size());
  for (const ShownImage & image : images)
  {
    volumes.emplace_back(lattice.Count() * image.components);
  }
  for (const Box & slab : Slabs(subject, {}, 0, execution))
  {
    const Channels channels(subject, slab);
    ForEachLatticeRow(lattice, slab, execution, [&](const Index & row, std::int64_t offset) {
      std::vector<float> values((lattice.size[0] - 1) * lattice.step[0] + 1);
      for (std::size_t which = 0; which < images.size(); ++which)
      {
        const ShownImage & image = images[which];
        const float low = image.window.low, scale = 255 / (image.window.high - image.window.low);
        for (int component = 0; component < image.components; ++component)
        {
          channels.ReadRow(row, values.size(), image.channel + component, values.data());
          std::uint8_t * bytes = &volumes[which][offset * image.components + component];
          for (std::int64_t x = 0, count = lattice.size[0], from = lattice.step[0], to = image.components; x < count;
               ++x)
          {
            bytes[x * to] = ToByte((values[x * from] - low) * scale);
          }
        }
      }
    });
  }
  return volumes;
}

std::string
Mosaic(const Bytes & volume, const Index & size, int components, int columns, int quality)
{
  const std::int64_t row = size[0] * components, rows = (size[2] + columns - 1) / columns * size[1];
  Bytes pixels(rows * columns * row);
  for (std::int64_t z = 0; z < size[2]; ++z)
  {
    for (std::int64_t y = 0; y < size[1]; ++y)
    {
      std::copy_n(
        &volume[(z * size[1] + y) * row], row, &pixels[((z / columns * size[1] + y) * columns + z % columns) * row]);
    }
  }
  return JpegUrl(std::move(pixels), size[0] * columns, components, quality);
}

std::string
Thumbnail(const Grid & grid,
          const Lattice & lattice,
          const Bytes & image,
          const std::vector<ClassNumber> & numbers,
          const std::vector<ClassInfo> & classes)
{
  constexpr int Side = 96;
  const Plane plane = PlanesOf(grid).front();
  const auto length = [&](int axis) { return lattice.size[axis] * lattice.step[axis] * grid.spacing[axis]; };
  const double longest = std::max(length(plane.axes[0]), length(plane.axes[1]));
  const Box box{ {}, lattice.size };
  const std::size_t components = image.size() / numbers.size();
  Bytes pixels(Side * Side * 3);
  for (int pixel = 0; pixel < Side * Side; ++pixel)
  {
    Index voxel{};
    voxel[plane.axes[2]] = lattice.size[plane.axes[2]] * 3 / 5;
    for (const int screen : { 0, 1 })
    {
      const int axis = plane.axes[screen], at = screen == 0 ? pixel % Side : pixel / Side;
      const double share = ((at + 0.5) / Side - 0.5) * longest / length(axis);
      voxel[axis] = std::floor((0.5 + (plane.reversed[screen] ? -share : share)) * lattice.size[axis]);
    }
    if (!box.Contains(VoxelBox(voxel)))
    {
      continue;
    }
    const std::int64_t offset = box.Offset(voxel);
    for (std::size_t part = 0; part < 3; ++part)
    {
      const double shade = image[offset * components + part % components];
      pixels[3 * pixel + part] = ToByte(
        numbers[offset] == 0 ? shade : 0.3 * shade + 0.7 * 255 * (*classes[numbers[offset] - 1].style.colour)[part]);
    }
  }
  return JpegUrl(std::move(pixels), Side, 3, 60);
}
} // namespace voxclass::report
