#include "model/ModelParts.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
std::vector<std::string>
ModelInfo::Columns() const
{
  return ColumnNames(features, dimension, channels, landmarks);
}

bool
ModelInfo::IsValidated() const
{
  return std::any_of(classes.begin(), classes.end(), [](const ClassInfo & own) { return own.dice.has_value(); });
}

bool
ModelInfo::Uses(Feature::Kind kind) const
{
  return std::find(features.begin(), features.end(), Feature{ kind }) != features.end();
}

Model::Model(std::shared_ptr<const ModelParts> parts)
  : m_Parts(std::move(parts))
{}

const ModelParts &
Model::Parts() const
{
  if (!m_Parts)
  {
    throw Error("There is no model yet: fit one by updating a filter, or load one.");
  }
  return *m_Parts;
}

const ModelInfo &
Model::Info() const
{
  return this->Parts().info;
}

std::vector<int>
Model::Classify(const std::vector<float> & rows) const
{
  const ModelParts & parts = this->Parts();
  if (parts.info.clustersRegions)
  {
    throw Error("A model of regions cannot classify single voxels.");
  }
  const std::size_t columns = parts.info.Columns().size();
  if (rows.size() % columns != 0)
  {
    throw Error("The model takes ", columns, " features for each voxel, which ", rows.size(), " values do not make.");
  }
  const Block features = Block::FromRows(rows, columns);
  return parts.classifier->Classify(parts.scaler.Apply(features));
}
} // namespace voxclass
