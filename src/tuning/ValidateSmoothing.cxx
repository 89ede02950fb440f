#include "features/TileFeatures.h"
#include "scan/SampledVoxels.h"
#include "spatial/Neighbours.h"
#include "spatial/Potts.h"
#include "tuning/Validation.h"

namespace voxclass
{
namespace
{
/** Labels the surroundings of held-out voxels at each strength. Each thread has its own. */
class BoxScorer
{
public:
  /** The voxels this near the centre are scored; those up to Radius take part. */
  static constexpr int Core = 3;
  static constexpr int Radius = 5;

  BoxScorer(const std::vector<double> & strengths,
            const Trial & trial,
            const ModelInfo & info,
            const Subject & subject,
            const ScanState & scan)
    : m_Strengths(&strengths)
    , m_Trial(&trial)
    , m_Info(&info)
    , m_Grid(&subject.grid)
    , m_Computer(info.features, subject, scan)
    , m_Confusions(strengths.size(), Confusion(info.classes.size()))
  {}

  const std::vector<Confusion> &
  Confusions() const
  {
    return m_Confusions;
  }

  /** Only the centre's class is scored, so that each class is seen where its own voxels were drawn. */
  void
  Score(const Piece & piece, const Index & centre, int truth, int fold)
  {
    const Box voxel = VoxelBox(centre);
    m_Selection.SelectMasked(piece, voxel.Grown(Reach(*m_Grid, Radius)).Intersection(m_Grid->extent));
    m_Selection.DropNonFinite(piece);
    m_Computer.Compute(piece, m_Selection, m_Features);
    m_Selection.Gather(piece.priors, m_Priors);
    m_Posteriors.Resize(static_cast<int>(m_Info->classes.size()), m_Selection.Count());
    std::vector<std::int32_t> classes(WholePackets(m_Selection.Count()));
    m_Trial->classifiers[fold]->Predict({ m_Trial->scaler.Apply(m_Features), m_Priors, classes.data(), m_Posteriors });

    std::vector<std::int64_t> scored;
    const Box core = voxel.Grown({ Core, Core, Core });
    m_Selection.ForEachRun([&](const Run & run, std::int64_t position) {
      std::array<double, 2 * Radius + 1> labels{};
      piece.training.ReadRow(run.start, run.length, 0, labels.data());
      const Box part = run.Bounds().Intersection(core);
      for (std::int64_t x = part.begin[0]; !part.Empty() && x < part.end[0]; ++x)
      {
        if (labels[x - run.start[0]] == static_cast<double>(m_Info->classes[truth].label))
        {
          scored.push_back(position + x - run.start[0]);
        }
      }
    });
    for (std::size_t i = 0; i < m_Strengths->size(); ++i)
    {
      Potts(*m_Grid, (*m_Strengths)[i], m_Info->method)
        .Smooth(m_Selection, { {}, {}, classes.data(), Block::CopyOf(m_Posteriors) });
      // Each box counts about the same, or the thick parts of a class would count twice.
      for (const std::int64_t position : scored)
      {
        m_Confusions[i].Add(truth, classes[position], 10'000 / scored.size());
      }
    }
  }

private:
  const std::vector<double> * m_Strengths;
  const Trial * m_Trial;
  const ModelInfo * m_Info;
  const Grid * m_Grid;
  TileFeatures m_Computer;
  Selection m_Selection;
  Block m_Features;
  Block m_Priors;
  Block m_Posteriors;
  std::vector<Confusion> m_Confusions;
};
} // namespace

std::vector<Confusion>
ValidateSmoothing(const std::vector<double> & strengths,
                  const Trial & trial,
                  const Validation & validation,
                  const Sample & sample,
                  const Cohort & cohort,
                  const ModelInfo & info,
                  const Execution & execution)
{
  const auto centres = FewOfEachClass(validation.Set(), info.dimension == 2 || cohort.count > 1 ? 900 : 150, 1, 0);
  std::vector<Confusion> confusions(strengths.size(), Confusion(info.classes.size()));
  for (std::size_t s = 0; s < cohort.count; ++s)
  {
    std::vector<std::int64_t> own;
    std::vector<std::int64_t> offsets;
    for (const std::int64_t i : centres)
    {
      if (const std::int64_t voxel = validation.Voxels()[i]; sample.subjects[voxel] == s && validation.Folds()[i] >= 0)
      {
        own.push_back(i);
        offsets.push_back(sample.offsets[voxel]);
      }
    }
    if (own.empty())
    {
      continue;
    }
    const Subject subject = cohort.load(s);
    Index halo = FeatureHalo(info.features, subject);
    for (int axis = 0; axis < 3; ++axis)
    {
      halo[axis] += Reach(subject.grid, BoxScorer::Radius)[axis];
    }
    auto scorers = execution.PerWorker([&] { return BoxScorer(strengths, trial, info, subject, cohort.scans[s]); });
    const Execution stage = execution.Stage(static_cast<double>(s) / cohort.count, (s + 1.0) / cohort.count);
    ForEachVoxelAt(subject,
                   offsets,
                   { ReadsImages | ReadsMask | ReadsTraining | ReadsPriors, halo },
                   stage,
                   [&](const Piece & piece, std::int64_t i, const Index & voxel, int worker) {
                     scorers[worker].Score(piece, voxel, validation.Set().classes[own[i]], validation.Folds()[own[i]]);
                   });
    for (const BoxScorer & scorer : scorers)
    {
      for (std::size_t i = 0; i < strengths.size(); ++i)
      {
        confusions[i] += scorer.Confusions()[i];
      }
    }
  }
  return confusions;
}
} // namespace voxclass
