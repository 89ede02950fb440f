#ifndef voxclass_Features_h
#define voxclass_Features_h

#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

#include <string_view>

namespace voxclass
{
/** One entry of a feature list. It yields one or more columns of the feature vector. */
struct Feature
{
  enum class Kind : std::uint8_t
  {
    Intensity,
    Smooth,
    Gradient,
    Direction,
    Laplacian,
    Hessian,
    Texture,
    Position,
    Landmark,

    /** Edge-preserving smoothing at the noise level that is measured on the whole image. */
    Denoised
  };

  Kind kind = Kind::Intensity;

  /** The Gaussian's sigma in millimetres, for the kinds from Smooth to Texture. */
  double sigma = 0;

  bool
  HasScale() const
  {
    return kind >= Kind::Smooth && kind <= Kind::Texture;
  }
  bool
  operator==(const Feature & other) const
  {
    return kind == other.kind && sigma == other.sigma;
  }
};

using FeatureList = std::vector<Feature>;

/** From and to text such as "intensity,gradient:1.5,landmark". */
FeatureList
ParseFeatures(std::string_view text);
std::string
ToString(const FeatureList & features);

/** What an asked-for list means: intensity if it is empty, and the landmark distances if there are landmarks. */
FeatureList
CompleteFeatures(FeatureList asked, std::size_t landmarks);

/** The name of each column: by entry of the list, within it by channel, within that by axis. */
std::vector<std::string>
ColumnNames(const FeatureList & features, int dimension, int channels, std::size_t landmarks);

/** How many voxels around a box are read to compute the features within it. */
Index
FeatureHalo(const FeatureList & features, const Subject & subject);

} // namespace voxclass

#endif
