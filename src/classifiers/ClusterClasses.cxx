#include "classifiers/ClusterClasses.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <numeric>

namespace voxclass
{
int
AskedClusters(const FitContext & context)
{
  const int labelled = context.set.ClassCount();
  const int asked = context.recipe.classes.value_or(labelled > 1 ? labelled : DefaultClasses);
  if (asked != Automatic && asked < labelled)
  {
    throw Error("The training labels have ",
                labelled,
                " classes, more than the ",
                asked,
                " clusters asked for: ask for at least as many.");
  }
  return asked;
}

std::size_t
ChooseClusterCount(const FitContext & context,
                   const std::string & criterion,
                   int least,
                   const std::vector<double> & scores)
{
  const std::size_t best = std::max_element(scores.begin(), scores.end()) - scores.begin();
  Choice & choice = context.info.choices.emplace_back(Choice{ "classes", Text(least + best), criterion, {} });
  for (const double score : scores)
  {
    choice.candidates.push_back({ Text(least++), score });
  }
  return best;
}

std::vector<int>
NumberClusters(const FitContext & context, const std::vector<ClassSummary> & clusters, int fixed)
{
  std::vector<int> order(clusters.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(
    order.begin() + fixed, order.end(), [&](int a, int b) { return clusters[a].intensity < clusters[b].intensity; });
  auto & classes = context.info.classes;
  classes.resize(order.size());
  for (int i = 0; i < order.size(); ++i)
  {
    if (i >= context.set.ClassCount())
    {
      classes[i].label = std::max<Label>(i > 0 ? classes[i - 1].label : 0, 0) + 1;
    }
    clusters[order[i]].Describe(classes[i]);
  }
  return order;
}
} // namespace voxclass
