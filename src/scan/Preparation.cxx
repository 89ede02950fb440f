#include "scan/Preparation.h"

#include "scan/BiasEstimation.h"
#include "scan/Statistics.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
using Kind = Feature::Kind;

/** The seed is fixed, so that a stored model finds the same state on the same scan. */
Sample
SampleScan(const Subject & subject, const ScanState & scan, Kind kind, const Execution & execution)
{
  return SampleMask(subject, scan, { { { kind } }, 24'000, 0 }, execution);
}

bool
NeedsSample(const ModelInfo & info)
{
  return info.modality == Modality::MR || info.correctsBias || info.Uses(Kind::Denoised);
}

/** Removes the bias fields, if any, then applies a gain and an offset, if any. */
class Correction : public IntensityCorrection
{
public:
  Correction(std::vector<BiasField> fields, std::vector<std::array<float, 2>> maps)
    : m_Fields(std::move(fields))
    , m_Maps(std::move(maps))
  {}

  void
  Apply(int channel, const Index & start, std::int64_t count, float * values) const override
  {
    if (!m_Fields.empty())
    {
      m_Fields[channel].Remove(start, count, values);
    }
    if (m_Maps.empty())
    {
      return;
    }
    const auto [gain, offset] = m_Maps[channel];
    for (std::int64_t i = 0; i < count; ++i)
    {
      values[i] = gain * values[i] + offset;
    }
  }

private:
  std::vector<BiasField> m_Fields;
  std::vector<std::array<float, 2>> m_Maps;
};

/** A scan in its own units, and what is needed to compare it with another. */
struct Measured
{
  ScanState scan;
  std::vector<BiasField> fields;
  ScanReference placements;
};

/** `sample` holds the intensities, if NeedsSample(). */
Measured
Measure(const ModelInfo & info,
        int tissues,
        const Subject & subject,
        const Sample & sample,
        const Execution & execution)
{
  Measured measured{ {}, {}, { tissues, {}, {} } };
  if (NeedsSample(info))
  {
    measured.placements.likeness = MeasureLikeness(subject.grid, sample);
  }
  if (info.correctsBias || info.Uses(Kind::Denoised))
  {
    measured.scan.noise = EstimateNoise(subject, sample, execution.Stage(0, 0.1));
  }
  if (info.correctsBias && AreMagnitudes(sample.features))
  {
    const Sample denoised = SampleScan(subject, measured.scan, Kind::Denoised, execution.Stage(0.1, 0.4));
    std::vector<Index> voxels(denoised.Count());
    for (std::int64_t i = 0; i < denoised.Count(); ++i)
    {
      voxels[i] = denoised.Voxel(i);
    }
    measured.fields = EstimateBias(denoised.features, voxels, subject.grid, tissues, execution.Stage(0.4, 1));
  }
  if (!measured.fields.empty())
  {
    measured.scan.correction = measured.scan.unshading =
      std::make_shared<Correction>(measured.fields, std::vector<std::array<float, 2>>{});
  }
  for (int channel = 0; info.modality == Modality::MR && channel < info.channels; ++channel)
  {
    std::vector<float> values(sample.features[channel], sample.features[channel] + sample.Count());
    for (std::int64_t i = 0; measured.scan.unshading && i < sample.Count(); ++i)
    {
      measured.scan.unshading->Apply(channel, sample.Voxel(i), 1, &values[i]);
    }
    const std::vector<float> foreground = SortedForeground(values);
    measured.placements.intensities.push_back(PlaceIntensities(foreground));
    AddShape(subject.grid, sample, values, foreground, *measured.placements.likeness);
  }
  if (info.Uses(Kind::Position))
  {
    measured.placements.position = PlaceMask(subject, execution.Stage(1, 1));
  }
  return measured;
}

/** The gain and offset that take one placement to the other: exactly 1 and 0 if they are equal. */
std::array<double, 2>
Mapping(const CentreAndSpread & from, const CentreAndSpread & to)
{
  const double gain = from.spread > 0 && to.spread > 0 ? to.spread / from.spread : 1;
  return { gain, to.centre - gain * from.centre };
}
} // namespace

ScanState
PrepareFirstScan(const Recipe & recipe,
                 const Subject & subject,
                 ModelInfo & info,
                 ScanReference & reference,
                 const Execution & execution)
{
  info.modality = recipe.modality != Modality::Auto ? recipe.modality : subject.modality;
  info.correctsBias = recipe.bias == Bias::On;
  const Sample sample = info.modality == Modality::Auto || NeedsSample(info)
                          ? SampleScan(subject, {}, Kind::Intensity, execution.Stage(0, 0.1))
                          : Sample{};
  if (info.modality == Modality::Auto)
  {
    info.modality = GuessModality(subject, sample.features, execution.Stage(0.1, 0.1));
  }
  if (info.correctsBias && !AreMagnitudes(sample.features))
  {
    throw Error("A bias field is a factor, which cannot shade an image with negative values such as CT or z-scores: "
                "set bias to off.");
  }
  const bool byDefault = recipe.method == Method::Mixture || recipe.method == Method::Auto;
  if (recipe.bias == Bias::Auto && byDefault && info.modality == Modality::MR)
  {
    info.correctsBias = !IsColour(subject) && AreMagnitudes(sample.features);
  }

  const int classes = FindsClusters(recipe.method) ? recipe.classes.value_or(subject.PriorCount()) : 0;
  Measured measured = Measure(info, classes > 1 ? std::min(classes, 6) : 3, subject, sample, execution.Stage(0.1, 1));
  reference = std::move(measured.placements);
  if (reference.likeness)
  {
    reference.likeness->strict = byDefault;
  }
  return std::move(measured.scan);
}

std::vector<double>
MeasureNoise(const Subject & subject, const Execution & execution)
{
  return EstimateNoise(
    subject, SampleScan(subject, {}, Kind::Intensity, execution.Stage(0, 0.5)), execution.Stage(0.5, 1));
}

ScanState
PrepareScan(const ModelInfo & info,
            const ScanReference & reference,
            const Subject & subject,
            Adaptation adaptation,
            const Execution & execution)
{
  const Sample sample =
    NeedsSample(info) ? SampleScan(subject, {}, Kind::Intensity, execution.Stage(0, 0.1)) : Sample{};
  auto [scan, fields, own] = Measure(info, reference.tissues, subject, sample, execution.Stage(0.1, 1));

  if (adaptation == Adaptation::Off)
  {
    return std::move(scan);
  }
  if (adaptation == Adaptation::Auto && reference.likeness && own.likeness)
  {
    RequireLikeness(*reference.likeness, *own.likeness, info);
  }

  std::vector<std::array<float, 2>> maps;
  for (std::size_t channel = 0; channel < own.intensities.size(); ++channel)
  {
    const auto [gain, offset] = Mapping(own.intensities[channel], reference.intensities[channel]);
    maps.push_back({ static_cast<float>(gain), static_cast<float>(offset) });
    if (!scan.noise.empty())
    {
      scan.noise[channel] *= gain;
    }
  }
  if (std::any_of(maps.begin(), maps.end(), [](const auto & map) { return map[0] != 1 || map[1] != 0; }))
  {
    scan.correction = std::make_shared<Correction>(std::move(fields), std::move(maps));
  }
  for (std::size_t axis = 0; axis < own.position.size(); ++axis)
  {
    const auto [unit, centre] = Mapping(reference.position[axis], own.position[axis]);
    scan.unit[axis] = unit;
    scan.centre[axis] = centre;
  }
  return std::move(scan);
}
} // namespace voxclass
