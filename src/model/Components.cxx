#include "mixture/Mixture.h"
#include "model/ModelParts.h"

#include <cmath>

namespace voxclass
{
std::vector<DensityComponent>
Model::Components(int column) const
{
  const ModelParts & parts = this->Parts();
  const std::vector<ClassInfo> & classes = parts.info.classes;
  std::vector<DensityComponent> list;
  const voxclass::Components * mixture = parts.classifier->GetComponents();
  if (mixture == nullptr)
  {
    for (const ClassInfo & info : classes)
    {
      list.push_back({ static_cast<int>(list.size()), 1, info.mean.at(column), info.deviation.at(column) });
    }
    return list;
  }

  // The column is a linear function of the scaled features.
  const auto unscaled = [&](const std::vector<float> & scaled) {
    std::vector<double> features = classes.front().mean;
    parts.scaler.Invert(scaled.data(), features);
    return features.at(column);
  };
  const int count = parts.scaler.Columns();
  std::vector<double> slopes(count), totals(classes.size());
  for (int i = 0; i < count; ++i)
  {
    std::vector<float> unit(count);
    unit[i] = 1;
    slopes[i] = unscaled(unit) - unscaled(std::vector<float>(count));
  }
  for (const auto & component : mixture->List())
  {
    double variance = 0;
    for (int at = 0; at < count * count; ++at)
    {
      variance += slopes[at / count] * component.covariance[at] * slopes[at % count];
    }
    list.push_back({ component.tissue, component.weight, unscaled(component.mean), std::sqrt(variance) });
    totals[component.tissue] += component.weight;
  }
  for (DensityComponent & component : list)
  {
    component.weight /= totals[component.position];
  }
  return list;
}
} // namespace voxclass
