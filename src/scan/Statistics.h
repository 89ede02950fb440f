#ifndef voxclass_Statistics_h
#define voxclass_Statistics_h

#include "engine/Sampling.h"
#include "scan/Preparation.h"

/** What is measured on a scan before any feature is computed. */
namespace voxclass
{
/** The value below which that share of the values lies. It reorders them. */
float
Quantile(std::vector<float> & values, double share);

/** Whether the values are, but for a little ringing, not negative, so that a factor could have shaded them. */
bool
AreMagnitudes(const BlockView & intensities);

bool
IsColour(const Subject & subject);

/** CT where there is air at -1000, MR for other magnitudes in grey. `intensities` are a sample of the mask. */
Modality
GuessModality(const Subject & subject, const BlockView & intensities, const Execution & execution);

/** The values that are not background, rising. */
std::vector<float>
SortedForeground(std::vector<float> values);

/** The mean of the sorted values between two shares of their number. */
double
MeanBetween(const std::vector<float> & sorted, double from, double to);

/** From trimmed means: unlike quantiles, they do not jump between integers. */
CentreAndSpread
PlaceIntensities(const std::vector<float> & sorted);

/** The mean and standard deviation of the mask's voxels along L, P and S. */
std::vector<CentreAndSpread>
PlaceMask(const Subject & subject, const Execution & execution);

/** For each channel, the standard deviation of the noise around the voxels of `sample`. */
std::vector<double>
EstimateNoise(const Subject & subject, const Sample & sample, const Execution & execution);
} // namespace voxclass

#endif
