#include "report/FeatureSpace.h"

#include "report/Histogram.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass::report
{
namespace
{
constexpr std::size_t MostPoints = 3000;

using Column = std::vector<float>;

/** The share of a column's variance that lies between the classes. */
double
Separation(const Column & column, const std::vector<ClassNumber> & numbers, std::size_t classes)
{
  Spread all;
  std::vector<Spread> groups(classes + 1);
  for (std::size_t row = 0; row < column.size(); ++row)
  {
    all.Add(column[row]);
    groups[numbers[row]].Add(column[row]);
  }
  double between = 0;
  for (const Spread & group : groups)
  {
    between += group.count > 0 ? group.count * std::pow(group.Mean() - all.Mean(), 2) : 0;
  }
  return all.Deviation() > 0 ? between / all.count / std::pow(all.Deviation(), 2) : 0;
}

double
Mean(const Column & column)
{
  return std::accumulate(column.begin(), column.end(), 0.0) / column.size();
}

/** Not divided by the count. */
double
CoMoment(const Column & a, const Column & b)
{
  const double meanA = Mean(a), meanB = Mean(b);
  return std::inner_product(
    a.begin(), a.end(), b.begin(), 0.0, std::plus<>(), [&](double x, double y) { return (x - meanA) * (y - meanB); });
}

/** The constant and the two slopes of the least-squares estimate of `column` from `x` and `y`. */
std::array<double, 3>
Regression(const Column & column, const Column & x, const Column & y)
{
  // A slight ridge keeps the slopes small where x and y are nearly one feature.
  const double xx = 1.001 * CoMoment(x, x), yy = 1.001 * CoMoment(y, y), xy = CoMoment(x, y);
  const double cx = CoMoment(column, x), cy = CoMoment(column, y), determinant = xx * yy - xy * xy;
  const double alongX = determinant > 0 ? (cx * yy - cy * xy) / determinant : 0;
  const double alongY = determinant > 0 ? (cy * xx - cx * xy) / determinant : 0;
  return { Mean(column) - alongX * Mean(x) - alongY * Mean(y), alongX, alongY };
}

std::vector<ClassNumber>
Decide(const Model & model,
       const std::vector<Column> & columns,
       const std::vector<int> & drawn,
       const FeaturePlot & plot,
       int height,
       const Execution & execution)
{
  std::vector<std::array<double, 3>> planes;
  planes.reserve(columns.size());
  for (const Column & column : columns)
  {
    planes.push_back(Regression(column, columns[drawn.front()], columns[drawn.back()]));
  }
  planes[drawn.back()] = { 0, 0, 1 };
  planes[drawn.front()] = { 0, 1, 0 };
  const auto centre = [](const Range & range, int cell, int cells) {
    return range.low + (range.high - range.low) * (cell + 0.5) / cells;
  };
  std::vector<ClassNumber> regions(plot.width * height);
  constexpr int CellsAtOnce = 2048;
  execution.ForEach((regions.size() + CellsAtOnce - 1) / CellsAtOnce, [&](std::int64_t task, int) {
    const int first = task * CellsAtOnce, end = std::min<int>(first + CellsAtOnce, regions.size());
    std::vector<float> rows;
    for (int cell = first; cell < end; ++cell)
    {
      const double x = centre(plot.axes.front().range, cell % plot.width, plot.width),
                   y = centre(plot.axes.back().range, cell / plot.width, height);
      for (const auto & [constant, alongX, alongY] : planes)
      {
        rows.push_back(constant + alongX * x + alongY * y);
      }
    }
    const std::vector<int> positions = model.Classify(rows);
    std::transform(positions.begin(), positions.end(), &regions[first], [](int position) { return position + 1; });
  });
  return regions;
}
} // namespace

std::vector<FeaturePlot>
MakeFeaturePlots(const Model & model, const Intensities & intensities, const Execution & execution)
{
  const ModelInfo & info = model.Info();
  const std::vector<std::string> names = info.Columns();
  const std::vector<ClassNumber> numbers = SampleClasses(info, intensities);
  if (numbers.empty() || info.clustersRegions)
  {
    return {};
  }
  std::vector<Column> columns(names.size());
  for (std::size_t at = 0; at < intensities.Sample().rows.size(); ++at)
  {
    columns[at % names.size()].push_back(intensities.Sample().rows[at]);
  }
  std::vector<double> separation;
  separation.reserve(columns.size());
  for (const Column & column : columns)
  {
    separation.push_back(Separation(column, numbers, info.classes.size()));
  }
  std::vector<int> best(columns.size());
  std::iota(best.begin(), best.end(), 0);
  std::stable_sort(best.begin(), best.end(), [&](int a, int b) { return separation[a] > separation[b]; });

  std::vector<std::vector<int>> choices{ { best[0] } };
  if (best.size() > 1)
  {
    choices = { { best[0], best[1] } };
  }
  if (best.size() > 2)
  {
    choices.insert(choices.end(), { { best[0], best[2] }, { best[1], best[2] } });
  }
  const std::size_t stride = (numbers.size() - 1) / MostPoints + 1;
  std::vector<FeaturePlot> plots;
  for (std::vector<int> & drawn : choices)
  {
    // In the order of the columns, so that runs of different methods draw the same axes.
    std::sort(drawn.begin(), drawn.end());
    FeaturePlot & plot = plots.emplace_back();
    for (const int column : drawn)
    {
      const Range central = CentralRange({ columns[column] }, 0.002);
      const double margin = 0.06 * (central.high - central.low);
      plot.axes.push_back({ names[column], { central.low - margin, central.high + margin }, {} });
      FeaturePlot::Axis & axis = plot.axes.back();
      for (std::size_t row = 0; row < numbers.size(); row += stride)
      {
        const double share = (columns[column][row] - axis.range.low) / (axis.range.high - axis.range.low);
        axis.points.push_back(static_cast<int>(std::lround(1000 * std::clamp(share, -1.0, 2.0))));
      }
    }
    for (std::size_t row = 0; row < numbers.size(); row += stride)
    {
      plot.classes.push_back(numbers[row]);
    }
    // Searching for neighbours is slow far from the data in many dimensions, so those grids are coarser.
    plot.width = drawn.size() == 1 ? 1000 : (columns.size() <= 5 ? 240 : 96);
    plot.regions = Decide(model, columns, drawn, plot, drawn.size() == 1 ? 1 : plot.width * 2 / 3, execution);
  }
  return plots;
}
} // namespace voxclass::report
