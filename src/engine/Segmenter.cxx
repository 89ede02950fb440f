#include "voxclass/Segmenter.h"

#include "engine/Fitting.h"
#include "engine/TileLabeller.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace voxclass
{
namespace
{
void
CheckOutputs(const ModelInfo & info, const Box & box, const Outputs & outputs)
{
  const auto check = [&](const char * name, const Volume & volume, std::size_t components) {
    if (volume && (volume.format.scalar != Scalar::Float32 || volume.format.components != components ||
                   !volume.box.Contains(box)))
    {
      throw Error("The output for ", name, " must hold ", components, " floats for each voxel of the region.");
    }
  };
  check("posteriors", outputs.posteriors, info.classes.size());
  check("confidence", outputs.confidence, 1);
  if (outputs.fractions && info.method != Method::Mixture)
  {
    throw UsageError("Only the method mixture gives tissue fractions: choose it, or ask for posteriors.");
  }
  check("fractions", outputs.fractions, info.classes.size());
  check("the corrected image", outputs.corrected, info.channels);
  if (!outputs.labels || outputs.labels.format.components != 1 || !outputs.labels.box.Contains(box))
  {
    throw Error("The output for labels must hold one value for each voxel of the region.");
  }
  VisitScalar(outputs.labels.format.scalar, [&](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    const double end = std::ldexp(1.0, Limits::digits);
    for (const ClassInfo & own : info.classes)
    {
      if (own.label >= end || own.label < (Limits::is_signed ? -end : 0))
      {
        throw Error("The label ",
                    own.label,
                    " does not fit the output's ",
                    8 * sizeof(zero),
                    "-bit pixels: choose a wider pixel type.");
      }
    }
  });
}
} // namespace

Tally &
Tally::operator+=(const Tally & other)
{
  voxels.resize(std::max(voxels.size(), other.voxels.size()));
  std::transform(other.voxels.begin(), other.voxels.end(), voxels.begin(), voxels.begin(), std::plus<>());
  nonFinite += other.nonFinite;
  return *this;
}

Segmenter::Segmenter(const Recipe & recipe, Subject subject, const Execution & execution)
  : m_Subject(std::move(subject))
{
  Fit fit = FitSubject(recipe, m_Subject, execution);
  m_Model = std::move(fit.model);
  m_Scan = std::make_shared<ScanState>(std::move(fit.scan));
}

Segmenter::Segmenter(Model model, Subject subject, const Execution & execution, Adaptation adaptation)
  : m_Model(std::move(model))
  , m_Subject(std::move(subject))
  , m_Scan(std::make_shared<ScanState>(AdaptToSubject(m_Model, m_Subject, adaptation, execution)))
{}

bool
Segmenter::HasFractions() const
{
  return m_Model.Info().method == Method::Mixture;
}

Index
Segmenter::Halo() const
{
  Index halo = FeatureHalo(m_Model.Info().features, m_Subject);
  for (int axis = 0; axis < 3; ++axis)
  {
    halo[axis] += Potts::Halo(m_Subject.grid, m_Model.Info().smoothing)[axis];
  }
  return halo;
}

Tally
Segmenter::Segment(const Box & box, const Outputs & outputs, const Execution & execution) const
{
  const ModelParts & model = m_Model.Parts();
  CheckOutputs(model.info, box, outputs);
  auto labellers = execution.PerWorker([&] { return TileLabeller(model, m_Subject, *m_Scan, outputs); });
  const int perClass =
    (model.info.smoothing > 0 ? 2 : (outputs.posteriors || outputs.confidence ? 1 : 0)) + (outputs.fractions ? 1 : 0);
  const int columns = model.info.Columns().size() + perClass * model.info.classes.size();
  const Pass pass{
    ReadsImages | ReadsMask | ReadsRegions | ReadsPriors, this->Halo(), columns, model.classifier->PrefersLargeBlocks()
  };
  ForEachTile(m_Subject, box, pass, execution, [&](const Piece & piece, const Box & tile, int worker) {
    labellers[worker].Label(piece, tile);
  });
  Tally tally;
  for (const TileLabeller & labeller : labellers)
  {
    tally += labeller.GetTally();
  }
  return tally;
}

FeatureSample
Segmenter::Sample(std::int64_t count, const Execution & execution) const
{
  const ModelInfo & info = m_Model.Info();
  const SampleRequest request{ info.features, std::max<std::int64_t>(count, 1) };
  const auto isClass = [&](Label label) {
    return std::any_of(
      info.classes.begin(), info.classes.end(), [&](const ClassInfo & own) { return own.label == label; });
  };
  const voxclass::Sample sample =
    m_Subject.training
      ? SampleTraining(m_Subject, *m_Scan, request, isClass(0) ? std::nullopt : std::optional<Label>(0), execution)
      : SampleMask(m_Subject, *m_Scan, request, execution);
  FeatureSample drawn;
  for (std::int64_t i = 0; i < sample.Count(); ++i)
  {
    if (m_Subject.training && !isClass(sample.labels[sample.classes[i]]))
    {
      continue;
    }
    for (int column = 0; column < sample.features.columns; ++column)
    {
      drawn.rows.push_back(sample.features[column][i]);
    }
    drawn.voxels.push_back(sample.Voxel(i));
    if (m_Subject.training)
    {
      drawn.labels.push_back(sample.labels[sample.classes[i]]);
    }
  }
  return drawn;
}
} // namespace voxclass
