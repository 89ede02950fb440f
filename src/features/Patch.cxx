#include "features/Patch.h"

#include "simd/Columns.h"

#include <algorithm>

namespace voxclass
{
namespace
{
void
Reserve(std::vector<float> & values, std::int64_t count)
{
  values.resize(std::max<std::size_t>(values.size(), count + 2 * Overrun));
}
} // namespace

void
Patch::Load(const Box & box, const Box & extent, const RowReader & read)
{
  const Box inside = box.Intersection(extent);
  m_Box = box;
  m_Box.begin[2] = inside.begin[2];
  m_Box.end[2] = inside.end[2];
  Reserve(m_Values, m_Box.Count());
  ForEachRow(m_Box, [&](const Index & start) {
    float * row = &m_Values[m_Box.Offset(start)];
    float * first = row + (inside.begin[0] - box.begin[0]);
    float * end = first + inside.Size(0);
    read(
      { inside.begin[0], std::clamp(start[1], inside.begin[1], inside.end[1] - 1), start[2] }, inside.Size(0), first);
    std::fill(row, first, *first);
    std::fill(end, row + box.Size(0), end[-1]);
  });
}

void
Patch::LoadFilled(const Box & box, const Box & extent, const Index & reach, const RowReader & read)
{
  this->Load(box, extent, read);
  if (AllFinite(m_Values.data(), m_Box.Count()))
  {
    return;
  }

  const Box inside = box.Intersection(extent);
  std::array<Kernel, 3> kernels;
  for (int axis = 0; axis < 3; ++axis)
  {
    kernels[axis] = Kernel(std::max(reach[axis] / 3.0, 0.5), 1, reach[axis], 0);
  }
  const auto loadKnown = [&](auto known) {
    Patch patch;
    patch.Load(inside.Grown(reach), extent, [&](const Index & start, std::int64_t count, float * values) {
      read(start, count, values);
      std::transform(
        values, values + count, values, [&](float value) { return IsFinite(value) ? known(value) : 0.0F; });
    });
    return patch;
  };
  const Patch sums = loadKnown([](float value) { return value; });
  const Patch weights = loadKnown([](float) { return 1.0F; });

  SliceFilter sum;
  SliceFilter weight;
  Box slice;
  this->Load(box, extent, [&](const Index & start, std::int64_t count, float * values) {
    read(start, count, values);
    if (slice.Empty() || slice.begin[2] != start[2])
    {
      slice = { { inside.begin[0], inside.begin[1], start[2] }, { inside.end[0], inside.end[1], start[2] + 1 } };
      sum.Select(sums, slice, reach);
      sum.Smooth(kernels);
      weight.Select(weights, slice, reach);
      weight.Smooth(kernels);
    }
    const float * total = sum.At(start);
    const float * share = weight.At(start);
    for (std::int64_t i = 0; i < count; ++i)
    {
      if (!IsFinite(values[i]))
      {
        values[i] = share[i] > 0 ? total[i] / share[i] : 0;
      }
    }
  });
}

const float *
Patch::At(Index voxel) const
{
  voxel[2] = std::clamp(voxel[2], m_Box.begin[2], m_Box.end[2] - 1);
  return &m_Values[m_Box.Offset(voxel)];
}

void
SliceFilter::Select(const Patch & patch, const Box & rows, const Index & radius)
{
  m_Patch = &patch;
  m_Rows = rows;
  m_Radius = radius;
}

// Each step runs over its rows and the gaps between them as one long row; what it computes in the gaps is never used.
std::int64_t
SliceFilter::Count(int axis) const
{
  const std::int64_t rows = m_Rows.Size(1) + (axis > 1 ? 2 * m_Radius[1] : 0);
  return (rows - 1) * m_Patch->RowLength() + m_Rows.Size(0) + (axis > 0 ? 2 * m_Radius[0] : 0);
}

const float * const *
SliceFilter::Inputs(int axis, const Planes & planes)
{
  m_Inputs.resize(2 * m_Radius[axis] + 1);
  const Box needed = m_Rows.Grown(m_Radius);
  for (std::int64_t j = 0; j <= 2 * m_Radius[axis]; ++j)
  {
    m_Inputs[j] = axis == 2 ? m_Patch->At({ needed.begin[0], needed.begin[1], needed.begin[2] + j })
                            : planes[axis + 1].data() + j * (axis == 1 ? m_Patch->RowLength() : 1);
  }
  return &m_Inputs[m_Radius[axis]];
}

void
SliceFilter::Step(int axis, const Kernel & kernel, Planes & planes)
{
  Reserve(planes[axis], this->Count(axis));
  Convolve(this->Inputs(axis, planes), kernel, this->Count(axis), planes[axis].data());
}

void
SliceFilter::AlongZ(const Kernel & kernel)
{
  this->Step(2, kernel, m_Planes);
}

void
SliceFilter::AlongY(const Kernel & kernel)
{
  this->Step(1, kernel, m_Planes);
}

void
SliceFilter::AlongX(const Kernel & kernel)
{
  this->Step(0, kernel, m_Planes);
}

void
SliceFilter::Smooth(const std::array<Kernel, 3> & kernels)
{
  for (int axis = 2; axis >= 0; --axis)
  {
    this->Step(axis, kernels[axis], m_Planes);
  }
}

void
SliceFilter::Variance(const std::array<Kernel, 3> & kernels)
{
  this->Smooth(kernels);
  Reserve(m_Variances[2], this->Count(2));
  std::fill_n(m_Variances[2].begin(), this->Count(2) + Overrun, 0.0F);
  for (int axis = 2; axis >= 0; --axis)
  {
    if (axis < 2)
    {
      this->Step(axis, kernels[axis], m_Variances);
    }
    AddSpread(
      this->Inputs(axis, m_Planes), kernels[axis], m_Planes[axis].data(), this->Count(axis), m_Variances[axis].data());
  }
  m_Planes[0].swap(m_Variances[0]);
}
} // namespace voxclass
