#ifndef voxclass_phantom_Anatomy_h
#define voxclass_phantom_Anatomy_h

#include <array>
#include <cstdint>
#include <vector>

namespace voxclass::phantom
{
using Vector = std::array<float, 3>;

/** Random numbers that depend only on a seed and a key, on every platform. */
class Draws
{
public:
  Draws(std::uint64_t seed, std::uint64_t key);

  /** Strictly between 0 and 1. */
  float
  Uniform();

  Vector
  Direction();

private:
  std::uint64_t m_Stream;
  std::uint64_t m_Drawn = 0;
};

/** What one voxel holds. */
struct Tissues
{
  /** The shares of CSF, grey and white matter: they sum to 1 within the skull and are 0 elsewhere. */
  std::array<float, 3> brain{};
  float bone = 0;
  float scalp = 0;
  bool intracranial = false;
};

/** A head built from signed distances in millimetres, negative inside, centred on the origin of LPS. */
class Anatomy
{
public:
  Anatomy(float voxelWidth, std::uint64_t seed);

  Tissues
  At(const Vector & point) const;

private:
  /** The share of a voxel that lies inside a surface at this distance. */
  float
  Inside(float distance) const;

  /** The distance to the nearest sulcus from a point `depth` below the surface of the cerebrum. */
  float
  Sulcus(const Vector & point, float depth) const;

  float m_VoxelWidth;

  /** How much coarser than life the fine structures are. */
  float m_Coarseness;

  /** The signed distance to the nearest sulcus for each direction, on the two halves of an octahedron. */
  int m_FoldSide;
  std::vector<float> m_Folds;
};
} // namespace voxclass::phantom

#endif
