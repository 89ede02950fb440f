#include "phantom/Anatomy.h"

#include "core/Random.h"

#include <algorithm>
#include <cmath>

namespace voxclass::phantom
{
namespace
{
constexpr float Tau = 6.2831853F;
constexpr float CerebrumRadius = 68;
constexpr float SkullAndScalp = 10;

float
Length(float x, float y, float z = 0)
{
  return std::sqrt(x * x + y * y + z * z);
}

/** To first order, which is exact at the surface. */
float
Ellipsoid(float x, float y, float z, const Vector & radii)
{
  const float u = x / radii[0], v = y / radii[1], w = z / radii[2];
  const float level = Length(u, v, w) + 1e-6F;
  return (level - 1) * level / (Length(u / radii[0], v / radii[1], w / radii[2]) + 1e-8F);
}

/** Both shapes, with the crease between them filled over `blend` millimetres. */
float
Union(float a, float b, float blend)
{
  const float overlap = std::max(blend - std::abs(a - b), 0.F);
  return std::min(a, b) - overlap * overlap / (4 * blend);
}

/** `a` without `b`, with a rounded edge. */
float
Carve(float a, float b, float blend)
{
  return -Union(-a, b, blend);
}

/** A cheap sine of period 1. */
float
Wave(float phase)
{
  const float t = phase + 64.5F;
  const float saw = 2 * (t - static_cast<float>(static_cast<int>(t))) - 1;
  return 4 * saw * (1 - std::abs(saw));
}

// In the shapes below, `side` is the distance from the midline.
float
Cerebrum(float side, float y, float z)
{
  const float dome = Ellipsoid(side * (1 - 0.0011F * y), y, z - 10, { 65, 82, 60 });
  const float base = z + 17 + 0.06F * y;
  return Union(Carve(dome, base, 14), Ellipsoid(side - 39, y, z + 20 - 0.2F * y, { 22, 44, 20 }), 8);
}

float
Ventricles(float side, float y, float z, float widening)
{
  const float lateral = Ellipsoid(side - 8 - 0.008F * y * y, y - 4, z - 21 + 0.009F * y * y, { 6, 40, 8 });
  const float third = Ellipsoid(side, y - 2, z, { 2, 14, 10 });
  return std::min(lateral, third) - widening;
}

float
DeepGrey(float side, float y, float z)
{
  const float thalamus = Ellipsoid(side - 11 - 0.2F * (y - 10), y - 10, z - 5, { 9, 16, 10 });
  const float caudate = Ellipsoid(side - 16, y + 20, z - 11, { 5, 10, 11 });
  const float putamen = Ellipsoid(side - 30 - 0.25F * (y + 5), y + 5, z - 4, { 5, 17, 12 });
  return std::min({ thalamus, caudate, putamen });
}
} // namespace

Draws::Draws(std::uint64_t seed, std::uint64_t key)
  : m_Stream(Hash(key, seed))
{}

float
Draws::Uniform()
{
  return (static_cast<float>(static_cast<int>(Hash(m_Drawn++, m_Stream) >> 41)) + 0.5F) / (1 << 23);
}

Vector
Draws::Direction()
{
  const float z = 2 * Uniform() - 1, angle = Tau * Uniform(), radius = std::sqrt(1 - z * z);
  return { radius * std::cos(angle), radius * std::sin(angle), z };
}

Anatomy::Anatomy(float voxelWidth, std::uint64_t seed)
  : m_VoxelWidth(voxelWidth)
  , m_Coarseness(std::clamp(voxelWidth / 1.2F, 1.F, 3.5F))
  , m_FoldSide(static_cast<int>(128 / m_Coarseness))
  , m_Folds(2 * m_FoldSide * m_FoldSide)
{
  // Waves of one length in random directions sum to a field whose zeros form a labyrinth, as sulci do.
  Draws draws(seed, ~std::uint64_t{ 0 });
  std::array<std::pair<Vector, float>, 24> waves;
  for (auto & [direction, phase] : waves)
  {
    direction = draws.Direction();
    phase = draws.Uniform();
  }
  const float wavelength = 27 * m_Coarseness;
  float * fold = m_Folds.data();
  for (const float half : { -1.F, 1.F })
  {
    for (int row = 0; row < m_FoldSide; ++row)
    {
      for (int column = 0; column < m_FoldSide; ++column)
      {
        const float x = 2.F * column / (m_FoldSide - 1) - 1, y = 2.F * row / (m_FoldSide - 1) - 1;
        const float z = half * (1 - std::abs(x) - std::abs(y));
        const float scale = CerebrumRadius / wavelength / Length(x, y, z);
        float value = 0;
        Vector slope{};
        for (const auto & [direction, phase] : waves)
        {
          const float turns = scale * (direction[0] * x + direction[1] * y + direction[2] * z) + phase;
          value += Wave(turns);
          for (int axis = 0; axis < 3; ++axis)
          {
            slope[axis] += Wave(turns + 0.25F) * direction[axis];
          }
        }
        *fold++ = value * wavelength / Tau / (0.6F * Length(slope[0], slope[1], slope[2]) + 1);
      }
    }
  }
}

float
Anatomy::Inside(float distance) const
{
  return std::clamp(0.5F - distance / m_VoxelWidth, 0.F, 1.F);
}

float
Anatomy::Sulcus(const Vector & point, float depth) const
{
  // Sulci run towards the centre of their hemisphere, and the waves bend them on the way.
  const float x = point[0] - std::copysign(12.F, point[0]) + 2.2F * Wave(point[1] / 31 + point[2] / 47);
  const float y = 0.8F * point[1] + 2.2F * Wave(point[2] / 29 + point[0] / 43);
  const float z = point[2] - 6 + 2.2F * Wave(point[0] / 33 + point[1] / 41);
  const float norm = std::abs(x) + std::abs(y) + std::abs(z) + 1e-3F;
  const float u = (x / norm + 1) / 2 * (m_FoldSide - 1), v = (y / norm + 1) / 2 * (m_FoldSide - 1);
  const int column = std::min(static_cast<int>(u), m_FoldSide - 2), row = std::min(static_cast<int>(v), m_FoldSide - 2);
  const float * near = &m_Folds[((z < 0 ? 0 : m_FoldSide) + row) * m_FoldSide + column];
  const float * far = near + m_FoldSide;
  const float first = near[0] + (u - column) * (near[1] - near[0]), second = far[0] + (u - column) * (far[1] - far[0]);
  const float across = (first + (v - row) * (second - first)) * Length(x, y, z) / 56;
  const float bottom = 18 + 4 * Wave(x / 53 + y / 37 + z / 61) - 2 * m_Coarseness;
  const float beyond = std::max({ depth - bottom, 32 - Length(x, y, z), 0.F });
  return Length(across, beyond) - 0.6F * m_Coarseness;
}

Tissues
Anatomy::At(const Vector & point) const
{
  const float side = std::abs(point[0]), y = point[1], z = point[2] - 6;
  Tissues tissues;
  if (side * side / (88 * 88) + y * y / (102 * 102) + z * z / (112 * 112) > 1)
  {
    return tissues;
  }
  const float cerebrum = Cerebrum(side, y, z);
  const float cerebellum = Ellipsoid(side - 19, y - 44, z + 41, { 29, 27, 19 });
  const float stem = Ellipsoid(side, y - 12 + 0.2F * (z + 36), z + 36, { 12, 11, 42 });
  const float cistern = Ellipsoid(side, y - 18, z + 20, { 40, 34, 20 });
  const float skull = Union(Union(std::min(cerebrum, cistern), cerebellum, 10), stem, 10) - 1.5F * m_Coarseness;
  if (skull > 0)
  {
    tissues.bone = Inside(skull - SkullAndScalp / 2);
    tissues.scalp = Inside(skull - SkullAndScalp) - tissues.bone;
    return tissues;
  }

  const float callosum = Ellipsoid(0, y - 2, z - 6, { 1, 42, 29 });
  const float fissure = Carve(std::abs(point[0] + 0.8F * Wave(y / 37 + z / 29)) - 0.9F * m_Coarseness, callosum, 3);
  const float pial = Carve(Carve(cerebrum, fissure, 5), Sulcus({ point[0], y, z }, -cerebrum), 3 * m_Coarseness);
  const float folia = Wave((z + 0.012F * side * side + 0.01F * (y - 30) * (y - 30)) / (8 * m_Coarseness));
  const float white = std::min({ pial + 1.5F + 1.9F * m_Coarseness, cerebellum + 9 + 3.5F * folia, stem });

  const bool deep = side < 48 && std::abs(y) < 56 && std::abs(z - 8) < 32;
  const float ventricle = deep ? Inside(Ventricles(side, y, z, m_Coarseness - 1)) : 0;
  const float nuclei = deep ? Inside(DeepGrey(side, y, z)) : 0;
  const float solid = Inside(std::min({ pial, cerebellum + 0.5F + 0.8F * folia, stem })) * (1 - ventricle);
  const float whiteShare = std::min(solid, Inside(white) * (1 - nuclei) * (1 - ventricle));
  tissues.brain = { 1 - solid, solid - whiteShare, whiteShare };
  tissues.intracranial = true;
  return tissues;
}
} // namespace voxclass::phantom
