#include "classifiers/CrossValidation.h"

#include "core/Arithmetic.h"
#include "core/Random.h"
#include "engine/Sampling.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace voxclass
{
namespace
{
/** The voxels that stay together, and how many of each class each group has. */
struct Groups
{
  std::vector<int> ofVoxel;
  std::vector<std::map<int, std::int64_t>> counts;

  template <typename TKey>
  Groups(const Sample & sample, TKey key)
  {
    std::unordered_map<std::int64_t, int> numbers;
    for (std::int64_t i = 0; i < sample.Count(); ++i)
    {
      ofVoxel.push_back(numbers.try_emplace(key(i), numbers.size()).first->second);
      counts.resize(numbers.size());
      ++counts[ofVoxel.back()][sample.classes[i]];
    }
  }

  /** Whether no group holds more than a third of a class. */
  bool
  Spread(const std::vector<std::int64_t> & totals) const
  {
    return std::all_of(counts.begin(), counts.end(), [&](const auto & group) {
      return std::all_of(group.begin(), group.end(), [&](const auto & entry) {
        return 3 * entry.second <= totals[entry.first] || totals[entry.first] < 4 * FoldCount;
      });
    });
  }
};

Groups
SpatialBlocks(const Sample & sample, const std::vector<std::int64_t> & totals)
{
  const Grid & grid = sample.grids[sample.subjects[0]];
  std::vector<Index> voxels(sample.Count());
  Box bounds;
  for (std::int64_t i = 0; i < sample.Count(); ++i)
  {
    const Index & voxel = voxels[i] = sample.Voxel(i);
    bounds = bounds.Hull(VoxelBox(voxel));
  }
  double millimetres = 0;
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    millimetres = std::max(millimetres, bounds.Size(axis) * grid.spacing[axis] / FoldCount);
  }
  for (;; millimetres /= 2)
  {
    Index edge{};
    for (int axis = 0; axis < 3; ++axis)
    {
      edge[axis] =
        static_cast<std::int64_t>(std::clamp<double>(millimetres / grid.spacing[axis], 1, bounds.Size(axis)));
    }
    Groups groups(sample, [&](std::int64_t i) {
      Index corner = voxels[i];
      for (int axis = 0; axis < 3; ++axis)
      {
        corner[axis] -= (corner[axis] - bounds.begin[axis]) % edge[axis];
      }
      return bounds.Offset(corner);
    });
    if (groups.Spread(totals) || edge == Index{ 1, 1, 1 })
    {
      return groups;
    }
  }
}
} // namespace

std::vector<int>
AssignFolds(const Sample & sample)
{
  std::vector<std::int64_t> totals(sample.labels.size());
  for (const int c : sample.classes)
  {
    ++totals[c];
  }
  const bool oneSubject = sample.subjects.front() == sample.subjects.back();
  const Groups groups =
    oneSubject ? SpatialBlocks(sample, totals) : Groups(sample, [&](std::int64_t i) { return sample.subjects[i]; });

  // Each group goes to the fold that has least of its classes so far.
  std::vector<std::vector<double>> held(FoldCount, std::vector<double>(totals.size()));
  std::vector<int> foldOfGroup;
  for (const auto & group : groups.counts)
  {
    std::array<double, FoldCount> overlap{};
    for (int fold = 0; fold < FoldCount; ++fold)
    {
      for (const auto & [c, count] : group)
      {
        overlap[fold] += held[fold][c] * count / totals[c];
      }
    }
    foldOfGroup.push_back(std::min_element(overlap.begin(), overlap.end()) - overlap.begin());
    for (const auto & [c, count] : group)
    {
      held[foldOfGroup.back()][c] += static_cast<double>(count) / totals[c];
    }
  }
  std::vector<int> folds(groups.ofVoxel.size());
  std::transform(
    groups.ofVoxel.begin(), groups.ofVoxel.end(), folds.begin(), [&](int group) { return foldOfGroup[group]; });
  return folds;
}

std::vector<std::int64_t>
SpreadEvenly(const std::vector<std::int64_t> & voxels, std::int64_t most, std::uint64_t seed)
{
  const std::int64_t stride = std::max<std::int64_t>(DivideUp(voxels.size(), most), 1);
  std::vector<std::int64_t> few(voxels.size() / stride);
  for (std::size_t i = 0; i < few.size(); ++i)
  {
    few[i] = voxels[PickOfStratum(i, stride, seed)];
  }
  return few;
}

Confusion &
Confusion::operator+=(const Confusion & other)
{
  for (const auto & [cell, count] : other.m_Counts)
  {
    m_Counts[cell] += count;
  }
  return *this;
}

std::vector<Confusion::Margins>
Confusion::Sum(const std::vector<double> & shares) const
{
  std::vector<Margins> margins(m_Classes);
  for (const auto & [cell, count] : m_Counts)
  {
    margins[cell.first].tested += count;
  }
  for (const auto & [cell, count] : m_Counts)
  {
    const auto [truth, answer] = cell;
    const double share = shares[truth] * count / margins[truth].tested;
    margins[answer].claimed += share;
    margins[answer].right += answer == truth ? share : 0;
  }
  return margins;
}

double
Confusion::Accuracy(const std::vector<double> & shares) const
{
  const auto margins = this->Sum(shares);
  return std::accumulate(
    margins.begin(), margins.end(), 0.0, [](double sum, const Margins & own) { return sum + own.right; });
}

std::vector<std::optional<double>>
Confusion::Dice(const std::vector<double> & shares) const
{
  const auto margins = this->Sum(shares);
  std::vector<std::optional<double>> dice(m_Classes);
  for (std::size_t c = 0; c < m_Classes; ++c)
  {
    if (margins[c].tested > 0)
    {
      dice[c] = 2 * margins[c].right / (margins[c].claimed + shares[c]);
    }
  }
  return dice;
}

double
Confusion::MeanDice(const std::vector<double> & shares) const
{
  double sum = 0;
  int tested = 0;
  for (const auto & dice : this->Dice(shares))
  {
    sum += dice.value_or(0);
    tested += dice ? 1 : 0;
  }
  return sum / std::max(tested, 1);
}

double
ChooseByValidation(const FitContext & context,
                   const std::string & parameter,
                   const std::vector<double> & candidates,
                   const CandidateFitter & fit)
{
  constexpr std::int64_t mostTested = 10'000;
  const TrainingSet & set = context.set;
  const int classes = set.ClassCount();
  const std::vector<int> folds = AssignFolds(context.sample);

  std::vector<bool> tested(folds.size());
  for (const auto & members : set.Members())
  {
    for (const std::int64_t voxel :
         SpreadEvenly(members, std::max<std::int64_t>(mostTested / classes, 100), context.recipe.seed))
    {
      tested[voxel] = true;
    }
  }

  // By fold and candidate.
  std::vector confusions(FoldCount, std::vector(candidates.size(), Confusion(classes)));
  context.execution.ForEach(FoldCount, [&](std::int64_t fold, int) {
    std::vector<std::int64_t> kept;
    std::vector<std::int64_t> heldOut;
    for (std::size_t i = 0; i < folds.size(); ++i)
    {
      if (folds[i] != fold || tested[i])
      {
        (folds[i] != fold ? kept : heldOut).push_back(i);
      }
    }
    if (kept.empty() || heldOut.empty())
    {
      return;
    }
    const Block queries = Block::Gather(set.features, heldOut);
    const auto classifiers = fit(set.Subset(kept));
    for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate)
    {
      const auto answers = classifiers[candidate]->Classify(queries);
      for (std::size_t i = 0; i < heldOut.size(); ++i)
      {
        confusions[fold][candidate].Add(set.classes[heldOut[i]], answers[i]);
      }
    }
  });

  Choice choice{ parameter, {}, "cross-validated accuracy", {} };
  std::vector<Confusion> & totals = confusions[0];
  for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate)
  {
    for (int fold = 1; fold < FoldCount; ++fold)
    {
      totals[candidate] += confusions[fold][candidate];
    }
    choice.candidates.push_back({ Text(candidates[candidate]), totals[candidate].Accuracy(set.priors) });
  }

  double best = 0;
  for (const auto & candidate : choice.candidates)
  {
    best = std::max(best, candidate.score);
  }
  std::vector<std::size_t> winners;
  for (std::size_t i = 0; i < candidates.size(); ++i)
  {
    if (choice.candidates[i].score > best - 1e-9)
    {
      winners.push_back(i);
    }
  }
  const std::size_t winner = winners[winners.size() / 2];
  choice.chosen = choice.candidates[winner].value;
  context.info.choices.push_back(choice);
  const auto dice = totals[winner].Dice(set.priors);
  for (int c = 0; c < classes; ++c)
  {
    context.info.classes[c].dice = dice[c];
  }
  return candidates[winner];
}
} // namespace voxclass
