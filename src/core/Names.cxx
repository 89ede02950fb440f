#include "core/Names.h"

#include <ostream>

namespace itk
{
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Method value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Scaling value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Metric value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Votes value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Covariance value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Priors value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Initialization value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Modality value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Bias value)
{
  return out << voxclass::NameOf(value);
}

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Adaptation value)
{
  return out << voxclass::NameOf(value);
}
} // namespace itk
