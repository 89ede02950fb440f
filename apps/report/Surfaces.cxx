#include "report/Surfaces.h"

#include "io/AtomicFile.h"
#include "report/vtk/Mesher.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

namespace voxclass::report
{
namespace
{
decltype(&VoxclassMesh)
LoadMesher()
{
  void * library = dlopen(VOXCLASS_MESHER, RTLD_LAZY);
  if (library == nullptr)
  {
    throw Error("The option --surfaces needs a build with VTK (",
                dlerror(),
                "); install VTK and build again, or leave the option out.");
  }
  return reinterpret_cast<decltype(&VoxclassMesh)>(dlsym(library, "VoxclassMesh"));
}

/** Such as "2_Grey_matter": the label keeps names apart, and no name can leave the folder. */
std::string
FileStem(const ClassInfo & info)
{
  std::string name = info.style.name.substr(0, 80);
  while (!IsUtf8(name))
  {
    name.pop_back();
  }
  std::replace_if(
    name.begin(),
    name.end(),
    [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0 && letter != '-'; },
    '_');
  return Text(info.label, "_", name);
}
} // namespace

void
CheckSurfaces(const Grid & grid, const std::string & format)
{
  if (format != "vtp" && format != "stl")
  {
    throw UsageError("Surfaces are written as vtp or stl, not as ", Quoted(format), ".");
  }
  if (grid.dimension != 3)
  {
    throw Error("The option --surfaces needs a 3D image; leave it out for this 2D one.");
  }
  LoadMesher();
}

std::vector<std::string>
WriteSurfaces(const std::string & folder,
              const std::string & format,
              const Volume & numbers,
              const Grid & grid,
              const std::vector<ClassInfo> & classes,
              const Statistics & statistics,
              const Execution & execution)
{
  const auto mesh = LoadMesher();
  std::vector<std::string> paths(classes.size());
  execution.ForEach(classes.size(), [&](std::int64_t position, int) {
    const Box & bounds = statistics.Classes()[position].bounds;
    if (bounds.Empty())
    {
      return;
    }
    Grid padded = grid;
    padded.extent = bounds.Grown({ 1, 1, 1 });
    std::vector<std::uint8_t> inside(padded.extent.Count());
    ForEachRow(bounds, [&](const Index & row) {
      const ClassNumber * first = numbers.At<ClassNumber>(row);
      std::transform(first, first + bounds.Size(0), &inside[padded.extent.Offset(row)], [&](ClassNumber number) {
        return number == position + 1 ? 1 : 0;
      });
    });
    std::string file;
    mesh({ padded, inside.data(), format == "stl" }, file);
    paths[position] = (std::filesystem::path(folder) / Text(FileStem(classes[position]), ".", format)).string();
    WriteFile(paths[position], file);
  });
  paths.erase(std::remove(paths.begin(), paths.end(), ""), paths.end());
  return paths;
}
} // namespace voxclass::report
