#ifndef voxclass_report_Mesher_h
#define voxclass_report_Mesher_h

#include "voxclass/Grid.h"

#include <string>

namespace voxclass::report
{
/** One class to turn into the bytes of a mesh file. */
struct MeshJob
{
  /** Its extent is that of `inside`. */
  Grid grid;

  /** 1 or 0 for each voxel, with 0 all round the edge. */
  std::uint8_t * inside = nullptr;

  bool stl = false;
};

/** The library that holds it is loaded only when surfaces are wanted, since VTK is slow to load. */
extern "C" void
VoxclassMesh(const MeshJob & job, std::string & file);
} // namespace voxclass::report

#endif
