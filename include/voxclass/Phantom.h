#ifndef voxclass_Phantom_h
#define voxclass_Phantom_h

#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace voxclass
{
struct PhantomOptions
{
  /** Voxels across a field of view of 192 mm. A depth of 1 gives a 2D axial slice. On coarse grids the cortex is
   * thicker and less folded, so that every tissue keeps pure voxels. */
  Index size{ 192, 192, 192 };

  /** The sigma of the Rician noise, as a share of the brightest tissue. */
  double noise = 0.03;

  /** The shading: 0.1 multiplies the brain by a smooth field between 0.9 and 1.1. */
  double bias = 0.1;

  /** Decides the folds, the shading and the noise. */
  std::uint64_t seed = 0;

  /** Adds skull, scalp and noisy air. Otherwise the images are 0 outside the mask and positive inside. */
  bool skull = false;
};

/** A generated head. Every voxel depends only on the options and its index. */
struct Phantom
{
  Grid grid;

  /** Int16. Pure CSF, grey and white matter are 250, 650, 900 in T1; 1000, 520, 360 in T2; 1000, 880, 720 in PD. */
  Volume t1;
  Volume t2;
  Volume pd;

  /** UInt8: the tissue with the largest share of the voxel. 1 CSF, 2 grey matter, 3 white matter, 0 outside. */
  Volume truth;

  /** UInt8: 1 where `truth` is not 0. */
  Volume mask;

  /** UInt8: a few strokes of true labels in three axial slices. */
  Volume scribbles;
};

/** Throws UsageError for options out of range. */
Grid
PhantomGrid(const PhantomOptions & options);

Phantom
MakePhantom(const PhantomOptions & options, const Execution & execution = {});

/** Only the voxels of `box`, for phantoms too large for memory. */
Phantom
MakePhantom(const PhantomOptions & options, const Box & box, const Execution & execution);
} // namespace voxclass

#endif
