#include "classifiers/points/Parzen.h"

#include "classifiers/CrossValidation.h"
#include "classifiers/points/Scorers.h"
#include "core/Moments.h"
#include "model/Json.h"

namespace voxclass
{
namespace
{
constexpr int LeafSize = 64;

class Parzen : public PointClassifier
{
public:
  Parzen(const std::shared_ptr<const PointCloud> & cloud, Windows windows)
    : PointClassifier(cloud, {})
    , m_Windows(std::move(windows))
  {}

  Json
  ToJSON() const override
  {
    return { { "bandwidth", m_Windows.bandwidth }, { "points", m_Cloud->ToJSON() } };
  }

private:
  std::unique_ptr<PacketScorer>
  NewScorer(bool posteriors) const override
  {
    return NewWindowScorer(*m_Cloud, m_Windows, posteriors);
  }

  Windows m_Windows;
};

/** Tries bandwidths around Scott's rule. That rule sees one blob where there are classes, so most are narrower. */
double
ChooseBandwidth(const FitContext & context)
{
  const BlockView & features = context.set.features;
  const Moments moments(features, context.set.weights, Moments::Kind::Variances);
  double variance = 0;
  for (int column = 0; column < features.columns; ++column)
  {
    variance += moments.Variance(column) / features.columns;
  }
  const double scott = std::sqrt(variance) * std::pow(features.count, -1.0 / (features.columns + 4));

  std::vector<double> candidates;
  for (const double factor : { 0.12, 0.2, 0.3, 0.45, 0.7, 1.0, 1.5 })
  {
    // Two digits, so that the reported value can be given again.
    const double perUnit = std::pow(10, 1 - std::floor(std::log10(scott * factor)));
    candidates.push_back(std::clamp(std::round(scott * factor * perUnit) / perUnit, 1e-12, 1e12));
  }
  return ChooseByValidation(context, "bandwidth", candidates, [&](const TrainingSet & set) {
    return MakeParzen(PointCloud::Of(set, {}), candidates);
  });
}
} // namespace

ClassTree::ClassTree(int index, const Points & points)
  : classIndex(index)
  , tree(points, LeafSize)
  , summaries(std::size_t{ 2 } * tree.FirstLeaf() * (points.columns + 2))
{
  const Points & sorted = tree.Sorted();
  for (int node = 1; node < 2 * tree.FirstLeaf(); ++node)
  {
    const auto sum = [&](auto term) {
      double total = 0;
      for (int point = tree.Begin(node); point < tree.End(node); ++point)
      {
        total += sorted.counts[point] * term(sorted.Row(point));
      }
      return total;
    };
    const double count = sum([](const float *) { return 1.0; });
    float * summary = &summaries[static_cast<std::size_t>(node) * (points.columns + 2)];
    summary[0] = static_cast<float>(count);
    for (int column = 0; column < points.columns; ++column)
    {
      const double mean = sum([&](const float * row) { return double{ row[column] }; }) / count;
      summary[1] +=
        static_cast<float>(sum([&](const float * row) { return (row[column] - mean) * (row[column] - mean); }) / count);
      summary[2 + column] = static_cast<float>(mean);
    }
  }

  constexpr int group = KdTree::Group;
  reaches.resize(2 * tree.FirstLeaf());
  centredStarts.resize(reaches.size() + 1);
  for (int leaf = tree.FirstLeaf(); leaf < reaches.size(); centredStarts[++leaf] = centred.size())
  {
    for (int point = tree.Begin(leaf); point < tree.End(leaf); ++point)
    {
      const int place = (point - tree.Begin(leaf)) % group;
      if (place == 0)
      {
        centred.insert(centred.end(), group, 0);
        centred.insert(centred.end(), group, -std::numeric_limits<float>::infinity());
        centred.insert(centred.end(), group * points.columns, 0);
      }
      float * own = &centred[centred.size() - group * (points.columns + 2) + place];
      own[group] = std::ldexp(std::log2(sorted.counts[point]), 23);
      for (int column = 0; column < points.columns; ++column)
      {
        const float offset = own[(2 + column) * group] = sorted.Row(point)[column] - this->Summary(leaf)[2 + column];
        own[0] += offset * offset;
      }
      reaches[leaf] = std::max(reaches[leaf], own[0]);
    }
  }
}

Windows::Windows(const PointCloud & cloud, std::shared_ptr<const std::vector<ClassTree>> classTrees, double sigma)
  : trees(std::move(classTrees))
  , bandwidth(sigma)
  , crowds(cloud.points.Size())
{
  // The most weight that a window would cover in any enclosing node, were its points spread evenly over its box.
  const KdTree & tree = cloud.tree;
  const Points & points = tree.Sorted();
  std::vector<double> before{ 0 };
  for (std::int64_t point = 0; point < points.Size(); ++point)
  {
    before.push_back(before.back() + points.counts[point] * cloud.classWeights[points.classes[point]]);
  }
  std::vector<double> covered(2 * tree.FirstLeaf());
  for (int node = 1; node < covered.size(); ++node)
  {
    double weight = before[tree.End(node)] - before[tree.Begin(node)];
    for (int column = 0; column < points.columns; ++column)
    {
      weight /= std::max(1.0, (tree.Bounds(node)[2 * column + 1] - tree.Bounds(node)[2 * column]) / (2.5 * sigma));
    }
    covered[node] = std::max(weight, covered[node / 2]);
    for (int point = tree.Begin(node); node >= tree.FirstLeaf() && point < tree.End(node); ++point)
    {
      crowds[point] = static_cast<float>(std::max(covered[node], before[point + 1] - before[point]));
    }
  }

  // By the leaf, so that the voxels of a packet mostly agree.
  for (int leaf = tree.FirstLeaf(); leaf < covered.size(); ++leaf)
  {
    std::map<int, double> weights;
    for (int point = tree.Begin(leaf); point < tree.End(leaf); ++point)
    {
      weights[points.classes[point]] += before[point + 1] - before[point];
    }
    const double most = 0.8 * (before[tree.End(leaf)] - before[tree.Begin(leaf)]);
    const auto favourite =
      std::find_if(weights.begin(), weights.end(), [&](const auto & entry) { return entry.second > most; });
    favourites.resize(tree.End(leaf), favourite != weights.end() ? favourite->first : -1);
  }
}

std::vector<ClassifierPointer>
MakeParzen(const std::shared_ptr<const PointCloud> & cloud, const std::vector<double> & bandwidths)
{
  std::map<int, Points> byClass;
  for (std::int64_t point = 0; point < cloud->points.Size(); ++point)
  {
    byClass[cloud->points.classes[point]].Append(cloud->points, point);
  }
  const auto trees = std::make_shared<std::vector<ClassTree>>();
  for (const auto & [index, points] : byClass)
  {
    trees->emplace_back(index, points);
  }
  std::vector<ClassifierPointer> classifiers(bandwidths.size());
  std::transform(bandwidths.begin(), bandwidths.end(), classifiers.begin(), [&](double bandwidth) {
    return std::make_shared<Parzen>(cloud, Windows(*cloud, trees, bandwidth));
  });
  return classifiers;
}

ClassifierPointer
FitParzen(const FitContext & context)
{
  const double bandwidth = context.recipe.bandwidth == Automatic ? ChooseBandwidth(context) : context.recipe.bandwidth;
  return MakeParzen(PointCloud::Of(context.set, {}), { bandwidth }).front();
}

ClassifierPointer
LoadParzen(const Json & saved, int columns, int classes)
{
  return MakeParzen(PointCloud::Load(saved.at("points"), columns, classes),
                    { ReadNumber<double>(saved, "bandwidth", 1e-12, 1e12) })
    .front();
}
} // namespace voxclass
