#include "classifiers/points/PointClassifier.h"

#include "model/Json.h"
#include "simd/Columns.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace voxclass
{
namespace
{
constexpr int LeafSize = 32;

struct Waiting
{
  std::int32_t voxel;
  float retry;
};

/** The voxels that are not settled, by counting sort. */
std::vector<Waiting>
SortByCell(const std::vector<std::int32_t> & cells, int cellCount)
{
  std::vector<std::int32_t> unsettled(cells.size() + 1);
  std::size_t count = 0;
  for (std::int32_t voxel = 0; voxel < cells.size(); ++voxel)
  {
    unsettled[count] = voxel;
    count += cells[voxel] != Settled ? 1 : 0;
  }
  unsettled.resize(count);
  std::vector<std::int32_t> starts(cellCount + 1);
  for (const std::int32_t voxel : unsettled)
  {
    ++starts[cells[voxel] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Waiting> sorted(count);
  for (const std::int32_t voxel : unsettled)
  {
    sorted[starts[cells[voxel]]++].voxel = voxel;
  }
  return sorted;
}
} // namespace

PointCloud::PointCloud(Points merged, std::vector<float> weights)
  : points(std::move(merged))
  , tree(points, LeafSize)
  , classWeights(std::move(weights))
{}

std::shared_ptr<const PointCloud>
PointCloud::Of(const TrainingSet & set, const Distance & distance)
{
  const Block prepared = Block::CopyOf(set.features);
  distance.Prepare(prepared);
  const Points all{ prepared.columns, ToRows(prepared), set.classes, std::vector<float>(prepared.count, 1) };
  const auto before = [&](std::int32_t a, std::int32_t b) {
    const auto [left, right] = std::mismatch(all.Row(a), all.Row(a) + all.columns, all.Row(b));
    return left != all.Row(a) + all.columns ? *left < *right : all.classes[a] < all.classes[b];
  };
  std::vector<std::int32_t> order(all.Size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), before);

  Points merged;
  std::vector<double> weights(set.ClassCount());
  for (std::size_t i = 0; i < order.size(); ++i)
  {
    if (i == 0 || before(order[i - 1], order[i]))
    {
      merged.Append(all, order[i]);
    }
    else
    {
      ++merged.counts.back();
    }
    ++weights[all.classes[order[i]]];
  }
  for (int c = 0; c < set.ClassCount(); ++c)
  {
    weights[c] = weights[c] > 0 ? set.priors[c] / weights[c] : 0;
  }
  const double heaviest = *std::max_element(weights.begin(), weights.end());
  std::vector<float> relative(weights.size());
  std::transform(weights.begin(), weights.end(), relative.begin(), [&](double weight) {
    return static_cast<float>(std::max(weight / heaviest, 1e-12));
  });
  return std::make_shared<PointCloud>(std::move(merged), relative);
}

std::shared_ptr<const PointCloud>
PointCloud::Load(const Json & saved, int columns, int classes)
{
  Points points{ columns, {}, ReadAnyNumbers<std::int32_t>(saved, "classes", 0, classes - 1), {} };
  Expect(points.Size() > 0, "classes");
  points.rows = ReadNumbers<float>(saved, "rows", points.Size() * columns);
  points.counts = ReadNumbers<float>(saved, "counts", points.Size(), 1, 1e12);
  return std::make_shared<PointCloud>(std::move(points), ReadNumbers<float>(saved, "classWeights", classes, 1e-13, 1));
}

Json
PointCloud::ToJSON() const
{
  return { { "rows", points.rows },
           { "classes", points.classes },
           { "counts", std::vector<std::int64_t>(points.counts.begin(), points.counts.end()) },
           { "classWeights", classWeights } };
}

void
PointClassifier::Predict(const Prediction & prediction) const
{
  m_Distance.Prepare(prediction.features);
  if (prediction.features.columns > 1 || !this->PredictDistinct(prediction))
  {
    this->PredictInPackets(prediction);
  }
}

bool
PointClassifier::PredictDistinct(const Prediction & prediction) const
{
  // A value that finds its slot taken by another is simply classified once more.
  constexpr int slotBits = 15;
  std::vector<std::int32_t> slots(1 << slotBits);
  const float * values = prediction.features[0];
  const std::int64_t count = prediction.features.count;
  std::vector<float> distinct{ values[0] };
  for (std::int64_t i = 0; i < count; ++i)
  {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &values[i], sizeof(bits));
    std::int32_t & slot = slots[(bits * 0x9E3779B1U) >> (32 - slotBits)];
    if (distinct[slot] != values[i])
    {
      if (distinct.size() > count / 4)
      {
        return false;
      }
      slot = distinct.size();
      distinct.push_back(values[i]);
    }
    prediction.classes[i] = slot;
  }

  const Block features = Block::FromRows(distinct, 1);
  const Block scores(prediction.scores.columns, features.count);
  std::vector<std::int32_t> classes(WholePackets(features.count));
  this->PredictInPackets({ features, {}, classes.data(), scores });
  for (int c = 0; c < scores.columns; ++c)
  {
    std::transform(prediction.classes, prediction.classes + count, prediction.scores[c], [&](std::int32_t value) {
      return scores[c][value];
    });
  }
  std::transform(prediction.classes, prediction.classes + count, prediction.classes, [&](std::int32_t value) {
    return classes[value];
  });
  return true;
}

void
PointClassifier::PredictInPackets(const Prediction & prediction) const
{
  const BlockView & features = prediction.features;
  auto cells = m_Cloud->tree.Route(features);
  if (!prediction.scores)
  {
    this->Settle(features, cells.data(), prediction.classes);
  }
  std::vector<Waiting> waiting = SortByCell(cells, m_Cloud->tree.CellCount());

  const auto scorer = this->NewScorer(static_cast<bool>(prediction.scores));
  std::vector<float> packet(features.columns * PacketSize);
  std::vector<float> scoreRoom(m_Cloud->ClassCount() * PacketSize);
  const BlockView scores{ scoreRoom.data(), PacketSize, PacketSize, m_Cloud->ClassCount() };
  std::array<std::int32_t, PacketSize> packetCells{};
  std::array<float, PacketSize> retries{};
  std::array<std::int32_t, PacketSize> winners{};
  std::vector<Waiting> again;
  for (int attempt = 0; !waiting.empty(); ++attempt, waiting.swap(again), again.clear())
  {
    for (std::size_t first = 0; first < waiting.size(); first += PacketSize)
    {
      const int used = std::min<std::size_t>(PacketSize, waiting.size() - first);
      for (int lane = 0; lane < PacketSize; ++lane)
      {
        const Waiting & entry = waiting[first + std::min(lane, used - 1)];
        packetCells[lane] = cells[entry.voxel];
        retries[lane] = entry.retry;
        for (int column = 0; column < features.columns; ++column)
        {
          packet[column * PacketSize + lane] = features[column][entry.voxel];
        }
      }
      scorer->Score(packet.data(), packetCells.data(), attempt, retries.data(), scores.data);
      ArgMax(scores, winners.data());
      for (int lane = 0; lane < used; ++lane)
      {
        const std::int32_t voxel = waiting[first + lane].voxel;
        if (retries[lane] > 0)
        {
          again.push_back({ voxel, retries[lane] });
        }
        prediction.classes[voxel] = winners[lane];
        float total = 0;
        for (int c = 0; c < prediction.scores.columns; ++c)
        {
          total += scores[c][lane];
        }
        for (int c = 0; c < prediction.scores.columns; ++c)
        {
          prediction.scores[c][voxel] = total > 0 ? scores[c][lane] / total : 1.0F / scores.columns;
        }
      }
    }
  }
}
} // namespace voxclass
