#include "classifiers/Distance.h"

#include "core/Limits.h"
#include "model/Json.h"
#include "simd/Columns.h"

#include <algorithm>

namespace voxclass
{
Distance::Distance(const Recipe & recipe, const BlockView & features)
  : metric(recipe.metric)
{
  if (metric == Metric::Cosine && features.columns < 2)
  {
    throw Error(
      "The cosine metric needs at least two features that vary: add channels or features, or choose another metric.");
  }
  if (metric == Metric::Minkowski && (recipe.minkowskiPower == 1 || recipe.minkowskiPower == 2))
  {
    metric = recipe.minkowskiPower == 1 ? Metric::Manhattan : Metric::Euclidean;
  }
  if (metric == Metric::Minkowski)
  {
    power = static_cast<float>(recipe.minkowskiPower);
    float range = 1e-30F;
    for (int column = 0; column < features.columns; ++column)
    {
      const auto [least, most] = std::minmax_element(features[column], features[column] + features.count);
      range = std::max(range, *most - *least);
    }
    scale = std::ldexp(1.0F, 6 - std::ilogb(range));
  }
}

Distance::Distance(const Json & saved)
  : metric(ReadEnum<Metric>(saved, "metric"))
  , power(ReadNumber<float>(saved, "power", 1, MostMinkowskiPower))
  , scale(ReadNumber<float>(saved, "scale", 1e-37, 1e37))
{}

Json
Distance::ToJSON() const
{
  return { { "metric", NameOf(metric) }, { "power", power }, { "scale", scale } };
}

void
Distance::Prepare(const BlockView & features) const
{
  if (metric == Metric::Cosine)
  {
    Normalize(features);
  }
}
} // namespace voxclass
