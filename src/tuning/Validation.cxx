#include "tuning/Validation.h"

#include <algorithm>

namespace voxclass
{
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
                       priors,
                       Scaler(m_Set.features, m_Set.weights, m_Recipe.scaling, candidate->weights),
                       {},
                       Confusion(priors.size()),
                       std::vector<int>(m_Voxels.size(), -1) });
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
      trial.answers[heldOut[i]] = answers[i];
    }
  });
  for (std::size_t task = 0; task < confusions.size(); ++task)
  {
    trials[task / FoldCount].confusion += confusions[task];
  }
  return trials;
}

std::vector<double>
Validation::AgreementBySubject(const Trial & trial, const Sample & sample) const
{
  if (sample.grids.size() < 2)
  {
    return {};
  }
  // By subject and class: the voxels that were right, and all.
  std::vector<std::map<int, std::pair<double, double>>> counts(sample.grids.size());
  for (std::size_t i = 0; i < m_Voxels.size(); ++i)
  {
    auto & [right, all] = counts[sample.subjects[m_Voxels[i]]][m_Set.classes[i]];
    right += trial.answers[i] == m_Set.classes[i] ? 1 : 0;
    ++all;
  }
  std::vector<double> agreement(counts.size());
  for (std::size_t subject = 0; subject < counts.size(); ++subject)
  {
    for (const auto & entry : counts[subject])
    {
      agreement[subject] += entry.second.first / entry.second.second / counts[subject].size();
    }
  }
  return agreement;
}
} // namespace voxclass
