#ifndef itkVoxelClassifiersEnums_h
#define itkVoxelClassifiersEnums_h

#include <cstdint>
#include <iosfwd>

namespace itk
{
/** \class VoxelClassifiersEnums
 * \brief The choices shared by the filters of this module. Each prints as the command line spells it.
 * \ingroup VoxelClassifiers
 */
class VoxelClassifiersEnums
{
public:
  enum class Method : std::uint8_t
  {
    Auto,
    KMeans,
    KNN,
    Parzen,
    Bayes,
    Mixture,
    Trees
  };
  enum class Scaling : std::uint8_t
  {
    Standard,
    NoScaling,
    Whiten
  };
  enum class Metric : std::uint8_t
  {
    Euclidean,
    Manhattan,
    Chebyshev,
    Minkowski,
    Cosine
  };
  enum class Votes : std::uint8_t
  {
    Equal,
    Distance
  };
  enum class Covariance : std::uint8_t
  {
    Full,
    Shared,
    Diagonal,
    Identity
  };
  enum class Priors : std::uint8_t
  {
    Training,
    Uniform,
    Given
  };
  enum class Initialization : std::uint8_t
  {
    KMeansPlusPlus,
    Random,
    Given
  };
  enum class Modality : std::uint8_t
  {
    Auto,
    MR,
    CT,
    Other
  };
  enum class Bias : std::uint8_t
  {
    Auto,
    On,
    Off
  };

  enum class Adaptation : std::uint8_t
  {
    Auto,
    On,
    Off
  };
};

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Method value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Scaling value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Metric value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Votes value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Covariance value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Priors value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Initialization value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Modality value);
std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Bias value);

std::ostream &
operator<<(std::ostream & out, VoxelClassifiersEnums::Adaptation value);
} // namespace itk

#endif
