#include "io/NiftiFrame.h"

#include "nifti1_io.h"

namespace voxclass
{
namespace
{
mat44
ToMatrix(const Placement & lps)
{
  const Placement ras = lps.Mirrored();
  mat44 matrix{};
  for (int row = 0; row < 3; ++row)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      matrix.m[row][axis] = static_cast<float>(ras.steps[axis][row]);
    }
    matrix.m[row][3] = static_cast<float>(ras.origin[row]);
  }
  return matrix;
}

Placement
FromRows(const float * x, const float * y, const float * z)
{
  const auto column = [&](int axis) { return Point{ x[axis], y[axis], z[axis] }; };
  return Placement{ { column(0), column(1), column(2) }, column(3) }.Mirrored();
}

void
SetSform(nifti_1_header & header, const float * x, const float * y, const float * z)
{
  std::copy_n(x, 4, header.srow_x);
  std::copy_n(y, 4, header.srow_y);
  std::copy_n(z, 4, header.srow_z);
}
} // namespace

NiftiFrame
NiftiFrame::Of(const Grid & grid)
{
  NiftiFrame frame;
  frame.header.xyzt_units = NIFTI_UNITS_MM;
  frame.SetQform(grid, NIFTI_XFORM_SCANNER_ANAT);
  const mat44 matrix = ToMatrix(Placement::Of(grid));
  SetSform(frame.header, matrix.m[0], matrix.m[1], matrix.m[2]);
  frame.header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
  return frame;
}

NiftiFrame
NiftiFrame::Of(const nifti_1_header & header)
{
  NiftiFrame frame;
  nifti_1_header & own = frame.header;
  own.pixdim[0] = header.pixdim[0] < 0 ? -1 : 1;
  for (int axis = 1; axis <= 3; ++axis)
  {
    own.pixdim[axis] = std::isnormal(header.pixdim[axis]) ? std::abs(header.pixdim[axis]) : 1;
  }
  own.xyzt_units = XYZT_TO_SPACE(header.xyzt_units);
  own.qform_code = std::max<short>(header.qform_code, 0);
  own.sform_code = std::max<short>(header.sform_code, 0);
  own.quatern_b = header.quatern_b;
  own.quatern_c = header.quatern_c;
  own.quatern_d = header.quatern_d;
  own.qoffset_x = header.qoffset_x;
  own.qoffset_y = header.qoffset_y;
  own.qoffset_z = header.qoffset_z;
  SetSform(own, header.srow_x, header.srow_y, header.srow_z);
  return frame;
}

double
NiftiFrame::Millimetres() const
{
  return header.xyzt_units == NIFTI_UNITS_METER ? 1e3 : header.xyzt_units == NIFTI_UNITS_MICRON ? 1e-3 : 1;
}

Placement
NiftiFrame::Qform() const
{
  const nifti_1_header & h = header;
  if (h.qform_code == NIFTI_XFORM_UNKNOWN)
  {
    return Placement{ { { { h.pixdim[1], 0, 0 }, { 0, h.pixdim[2], 0 }, { 0, 0, h.pixdim[3] } } }, {} }.Scaled(
      Millimetres());
  }
  const mat44 matrix = nifti_quatern_to_mat44(h.quatern_b,
                                              h.quatern_c,
                                              h.quatern_d,
                                              h.qoffset_x,
                                              h.qoffset_y,
                                              h.qoffset_z,
                                              h.pixdim[1],
                                              h.pixdim[2],
                                              h.pixdim[3],
                                              h.pixdim[0]);
  return FromRows(matrix.m[0], matrix.m[1], matrix.m[2]).Scaled(Millimetres());
}

Placement
NiftiFrame::Sform() const
{
  return FromRows(header.srow_x, header.srow_y, header.srow_z).Scaled(Millimetres());
}

void
NiftiFrame::SetQform(const Grid & grid, int code)
{
  nifti_1_header & h = header;
  nifti_mat44_to_quatern(ToMatrix(Placement::Of(grid).Scaled(1 / Millimetres())),
                         &h.quatern_b,
                         &h.quatern_c,
                         &h.quatern_d,
                         &h.qoffset_x,
                         &h.qoffset_y,
                         &h.qoffset_z,
                         nullptr,
                         nullptr,
                         nullptr,
                         &h.pixdim[0]);
  for (int axis = 0; axis < 3; ++axis)
  {
    h.pixdim[axis + 1] = static_cast<float>(grid.spacing[axis] / Millimetres());
  }
  h.qform_code = static_cast<short>(code);
}
} // namespace voxclass
