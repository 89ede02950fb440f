#ifndef voxclass_Scaler_h
#define voxclass_Scaler_h

#include "core/Moments.h"
#include "voxclass/Recipe.h"

#include <nlohmann/json_fwd.hpp>

namespace voxclass
{
/** Brings features into the units that a classifier works in, and drops those that carry nothing:
 * constant ones, those of weight 0, and under whitening those that others determine. */
class Scaler
{
public:
  Scaler() = default;

  /** `featureWeights` has one entry per column. Refuses features of which none is left. */
  Scaler(const BlockView & features,
         const std::vector<double> & sampleWeights,
         Scaling scaling,
         const std::vector<double> & featureWeights);

  Scaler(const nlohmann::json & saved, int inputColumns);
  nlohmann::json
  ToJSON() const;

  /** The columns that have weight and vary. */
  static std::vector<int>
  Informative(const Moments & moments, const std::vector<double> & featureWeights);

  /** The input column behind each output column. */
  const std::vector<int> &
  Kept() const
  {
    return m_Kept;
  }
  int
  Columns() const
  {
    return static_cast<int>(m_Kept.size());
  }

  /** Scales in place and returns the columns that hold the result. */
  BlockView
  Apply(const BlockView & features) const;

  Block
  Scaled(const BlockView & features) const;

  /** Overwrites the kept columns of `features` with the vector that scales to `scaled`. */
  void
  Invert(const float * scaled, std::vector<double> & features) const;

private:
  std::vector<int> m_Kept;
  std::vector<float> m_Offsets;
  std::vector<float> m_Factors;

  /** Applied after the offsets and factors; empty unless whitening. */
  std::vector<float> m_Mixing;
};

/** One weight per column, from the user's: none, one per column, or one per entry of the list. */
std::vector<double>
ColumnWeights(const std::vector<double> & weights, const FeatureList & features, const Subject & subject);
} // namespace voxclass

#endif
