#ifndef voxclass_Preparation_h
#define voxclass_Preparation_h

#include "engine/ScanState.h"
#include "scan/Likeness.h"
#include "voxclass/Model.h"

namespace voxclass
{
/** Where some values lie and how widely they spread. */
struct CentreAndSpread
{
  double centre = 0;
  double spread = 0;
};

/** What a model remembers of the first scan it was fitted to. Other scans are brought to the same intensities and
 * positions, so that scan itself stays as it is and the model's numbers keep its units. */
struct ScanReference
{
  /** The size of the mixture that estimates the bias field. */
  int tissues = 3;

  /** Per channel; empty unless the modality is MR. */
  std::vector<CentreAndSpread> intensities;

  /** Of the mask along L, P and S; empty unless position is a feature. */
  std::vector<CentreAndSpread> position;
  /** Unset if the model reads nothing of a scan as a whole, or its file does not say. */
  std::optional<Likeness> likeness{};
};

/** Prepares the first scan of a fit. Decides the modality and bias correction in `info`, and fills `reference`. */
ScanState
PrepareFirstScan(const Recipe & recipe,
                 const Subject & subject,
                 ModelInfo & info,
                 ScanReference & reference,
                 const Execution & execution);

/** The standard deviation of the noise in each channel, as the feature "denoised" takes it. */
std::vector<double>
MeasureNoise(const Subject & subject, const Execution & execution);

/** Prepares any scan as the first one was. */
ScanState
PrepareScan(const ModelInfo & info,
            const ScanReference & reference,
            const Subject & subject,
            Adaptation adaptation,
            const Execution & execution);
} // namespace voxclass

#endif
