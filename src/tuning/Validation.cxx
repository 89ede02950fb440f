#include "tuning/Validation.h"

#include "core/Random.h"
#include "features/TileFeatures.h"
#include "scan/SampledVoxels.h"
#include "spatial/Neighbours.h"
#include "spatial/Potts.h"

#include <algorithm>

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
    const Box voxel{ centre, { centre[0] + 1, centre[1] + 1, centre[2] + 1 } };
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

/** Evenly spread voxels of each class, about `count` in all, in their order. */
std::vector<std::int64_t>
FewOfEachClass(const TrainingSet & set, std::int64_t count, std::int64_t least, std::uint64_t seed)
{
  std::vector<std::int64_t> voxels;
  for (const auto & members : set.Members())
  {
    for (const std::int64_t voxel : SpreadEvenly(members, std::max(least, count / set.ClassCount()), seed))
    {
      voxels.push_back(voxel);
    }
  }
  std::sort(voxels.begin(), voxels.end());
  return voxels;
}
} // namespace

Validation::Validation(const Recipe & recipe, const Evidence & evidence, const TrainingSet & all)
  : m_Recipe(recipe)
  , m_Voxels(FewOfEachClass(all, evidence.sample.grids.size() > 1 ? 60'000 : 8000, 20, recipe.seed))
  , m_Set(all.Subset(m_Voxels))
{
  if (evidence.priorImages.features)
  {
    m_PriorImages = Block::Gather(evidence.priorImages.features, m_Voxels);
  }
  std::vector<double> whole(all.ClassCount());
  std::vector<double> kept(all.ClassCount());
  for (std::size_t i = 0; i < all.classes.size(); ++i)
  {
    whole[all.classes[i]] += all.weights[i];
  }
  for (std::size_t i = 0; i < m_Voxels.size(); ++i)
  {
    kept[m_Set.classes[i]] += m_Set.weights[i];
  }
  for (std::size_t i = 0; i < m_Voxels.size(); ++i)
  {
    m_Set.weights[i] *= whole[m_Set.classes[i]] / kept[m_Set.classes[i]];
  }

  const std::vector<int> folds = AssignFolds(evidence.sample);
  for (const std::int64_t voxel : m_Voxels)
  {
    m_Folds.push_back(folds[voxel]);
  }
  for (const auto & members : m_Set.Members())
  {
    const bool inOneFold =
      std::all_of(members.begin(), members.end(), [&](std::int64_t i) { return m_Folds[i] == m_Folds[members[0]]; });
    for (const std::int64_t i : members)
    {
      m_Folds[i] = inOneFold ? -1 : m_Folds[i];
    }
  }
}

std::vector<Trial>
Validation::Run(const std::vector<const Candidate *> & candidates,
                const std::vector<double> & priors,
                const Execution & execution) const
{
  std::vector<Trial> trials;
  std::vector<TrainingSet> sets;
  const Moments moments(m_Set.features, m_Set.weights, Moments::Kind::Variances);
  for (const Candidate * candidate : candidates)
  {
    if (Scaler::Informative(moments, candidate->weights).empty())
    {
      continue;
    }
    trials.push_back({ candidate,
                       Scaler(m_Set.features, m_Set.weights, m_Recipe.scaling, candidate->weights),
                       {},
                       Confusion(priors.size()) });
    sets.push_back({ trials.back().scaler.Scaled(m_Set.features), m_Set.weights, m_Set.classes, priors });
  }

  std::vector<Confusion> confusions(trials.size() * FoldCount, Confusion(priors.size()));
  execution.ForEach(confusions.size(), [&](std::int64_t task, int) {
    const auto fold = static_cast<int>(task % FoldCount);
    const TrainingSet & set = sets[task / FoldCount];
    std::vector<std::int64_t> kept;
    std::vector<std::int64_t> heldOut;
    for (std::size_t i = 0; i < m_Folds.size(); ++i)
    {
      (m_Folds[i] == fold ? heldOut : kept).push_back(i);
    }
    if (heldOut.empty())
    {
      return;
    }
    Trial & trial = trials[task / FoldCount];
    trial.classifiers[fold] = trial.candidate->make(set.Subset(kept));
    const auto answers =
      trial.classifiers[fold]->Classify(Block::Gather(set.features, heldOut), Block::Gather(m_PriorImages, heldOut));
    for (std::size_t i = 0; i < heldOut.size(); ++i)
    {
      confusions[task].Add(set.classes[heldOut[i]], answers[i]);
    }
  });
  for (std::size_t task = 0; task < confusions.size(); ++task)
  {
    trials[task / FoldCount].confusion += confusions[task];
  }
  return trials;
}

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
