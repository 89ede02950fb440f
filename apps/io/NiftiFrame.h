#ifndef voxclass_io_NiftiFrame_h
#define voxclass_io_NiftiFrame_h

#include "io/FormatCodes.h"
#include "io/Geometry.h"

#include "nifti1.h"

namespace voxclass
{
constexpr ScalarCodes<int> NiftiTypes{
  { DT_UINT8, DT_INT8, DT_UINT16, DT_INT16, DT_UINT32, DT_INT32, DT_UINT64, DT_INT64, DT_FLOAT32, DT_FLOAT64 }
};

struct NiftiFrame
{
  /** Zero but for the voxel size, the unit of length, the qform and the sform. */
  nifti_1_header header{};

  /** The sform, where ITK follows a qform that differs. nibabel, and so every mask made with it, follows the sform. */
  std::optional<Placement> overruledSform;

  static NiftiFrame
  Of(const Grid & grid);
  static NiftiFrame
  Of(const nifti_1_header & header);

  Placement
  Qform() const;
  Placement
  Sform() const;
  void
  SetQform(const Grid & grid, int code);

private:
  double
  Millimetres() const;
};
} // namespace voxclass

#endif
