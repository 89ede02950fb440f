#include "core/Limits.h"
#include "voxclass/Parse.h"
#include "features/Kernel.h"
#include "voxclass/Error.h"
#include "voxclass/Features.h"

#include <algorithm>

namespace voxclass
{
namespace
{
using Kind = Feature::Kind;

const std::vector<std::string_view> KindNames{ "intensity", "smooth",  "gradient", "direction", "laplacian",
                                               "hessian",   "texture", "position", "landmark",  "denoised" };

std::string
NameOf(const Feature & feature)
{
  return Text(KindNames[static_cast<std::size_t>(feature.kind)],
              feature.HasScale() ? ":" + ShortestText(feature.sigma) : "");
}
} // namespace

FeatureList
ParseFeatures(std::string_view text)
{
  FeatureList features;
  for (const auto & entry : Split(text, ",;"))
  {
    if (entry.empty())
    {
      continue;
    }
    const auto parts = Split(entry, ":");
    Feature feature{ static_cast<Kind>(ParseName(parts[0], KindNames, "feature")) };
    if (parts.size() != (feature.HasScale() ? 2 : 1))
    {
      throw UsageError("The feature \"",
                       entry,
                       feature.HasScale() ? "\" needs one scale in millimetres" : "\" takes no scale",
                       ": write ",
                       parts[0],
                       feature.HasScale() ? ":1.5, for example." : ".");
    }
    if (feature.HasScale())
    {
      feature.sigma = ParseNumber(parts[1], "feature " + parts[0]);
      if (feature.sigma <= 0)
      {
        throw UsageError("The scale of the feature \"", entry, "\" must be above 0.");
      }
    }
    features.push_back(feature);
  }
  return features;
}

std::string
ToString(const FeatureList & features)
{
  return Joined(features, ",", NameOf);
}

FeatureList
CompleteFeatures(FeatureList asked, std::size_t landmarks)
{
  if (asked.empty())
  {
    asked.push_back({ Kind::Intensity });
  }
  const bool listed = std::find(asked.begin(), asked.end(), Feature{ Kind::Landmark }) != asked.end();
  if (listed && landmarks == 0)
  {
    throw UsageError("The feature \"landmark\" needs at least one landmark point.");
  }
  if (!listed && landmarks > 0)
  {
    asked.push_back({ Kind::Landmark });
  }
  return asked;
}

std::vector<std::string>
ColumnNames(const FeatureList & features, int dimension, int channels, std::size_t landmarks)
{
  std::vector<std::string> names;
  for (const Feature & feature : features)
  {
    const bool perChannel = feature.kind != Kind::Position && feature.kind != Kind::Landmark;
    const bool alongAxes = feature.kind == Kind::Direction || feature.kind == Kind::Position;
    const bool numbered = feature.kind == Kind::Hessian || feature.kind == Kind::Landmark;
    const std::size_t parts = feature.kind == Kind::Landmark ? landmarks : (alongAxes || numbered ? dimension : 1);
    for (int channel = 0; channel < (perChannel ? channels : 1); ++channel)
    {
      for (std::size_t part = 0; part < parts; ++part)
      {
        if (names.size() == MostColumns)
        {
          throw Error(
            "The features make more than ", MostColumns, " columns: use fewer features, channels or landmarks.");
        }
        std::string & name = names.emplace_back(NameOf(feature));
        name += alongAxes ? Text(' ', "LPS"[part]) : (numbered ? Text(' ', part + 1) : "");
        name += perChannel && channels > 1 ? Text(" (channel ", channel + 1, ")") : "";
      }
    }
  }
  return names;
}

Index
FeatureHalo(const FeatureList & features, const Subject & subject)
{
  // Non-finite voxels within reach are first filled in from their own surroundings, which doubles the reach.
  const bool mayNeedFilling = std::any_of(
    subject.images.begin(), subject.images.end(), [](const auto & image) { return !image->Format().IsInteger(); });
  Index halo = KernelReach(features, subject.grid);
  for (auto & reach : halo)
  {
    reach *= mayNeedFilling ? 2 : 1;
  }
  return halo;
}
} // namespace voxclass
