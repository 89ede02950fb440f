#ifndef voxclass_Limits_h
#define voxclass_Limits_h

namespace voxclass
{
constexpr int MostClasses = 1000;
constexpr int MostColumns = 1000;
constexpr int MostNeighbors = 1000;
constexpr int MostRestarts = 1000;
constexpr double MostMinkowskiPower = 8;
constexpr double MostSmoothing = 1000;

/** How far a feature's kernel may reach, in voxels. */
constexpr int MostRadius2D = 1024;
constexpr int MostRadius3D = 128;
} // namespace voxclass

#endif
