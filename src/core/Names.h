#ifndef voxclass_Names_h
#define voxclass_Names_h

#include "voxclass/Parse.h"
#include "voxclass/Recipe.h"

namespace voxclass
{
/** How options and model files spell the values of an enumeration, in its order. */
inline std::vector<std::string_view>
NamesOf(Method)
{
  return { "auto", "kmeans", "knn", "parzen", "bayes", "mixture", "trees" };
}
inline std::vector<std::string_view>
NamesOf(Scaling)
{
  return { "standard", "none", "whiten" };
}
inline std::vector<std::string_view>
NamesOf(Metric)
{
  return { "euclidean", "manhattan", "chebyshev", "minkowski", "cosine" };
}
inline std::vector<std::string_view>
NamesOf(Votes)
{
  return { "equal", "distance" };
}
inline std::vector<std::string_view>
NamesOf(Covariance)
{
  return { "full", "shared", "diagonal", "identity" };
}
inline std::vector<std::string_view>
NamesOf(Priors)
{
  return { "training", "uniform", "given" };
}
inline std::vector<std::string_view>
NamesOf(Initialization)
{
  return { "kmeans++", "random", "given" };
}
inline std::vector<std::string_view>
NamesOf(Modality)
{
  return { "auto", "mr", "ct", "other" };
}
inline std::vector<std::string_view>
NamesOf(Bias)
{
  return { "auto", "on", "off" };
}

inline std::vector<std::string_view>
NamesOf(Adaptation)
{
  return { "auto", "on", "off" };
}

template <typename TEnum>
std::string
NameOf(TEnum value)
{
  return std::string(NamesOf(value).at(static_cast<std::size_t>(value)));
}

template <typename TEnum>
TEnum
ParseEnum(std::string_view text, std::string_view what)
{
  return static_cast<TEnum>(ParseName(text, NamesOf(TEnum{}), what));
}
} // namespace voxclass

#endif
