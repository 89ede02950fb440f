#ifndef voxclass_Classifier_h
#define voxclass_Classifier_h

#include "core/Block.h"
#include "voxclass/Model.h"

#include <nlohmann/json_fwd.hpp>

namespace voxclass
{
/** One call of a classifier. All have the same voxels, and room for whole packets. */
struct Prediction
{
  /** Scaled. The classifier may overwrite them. */
  BlockView features;

  /** One column per class, if the subject has prior images. */
  BlockView priors;

  /** Receives each voxel's class. */
  std::int32_t * classes = nullptr;

  /** If set, receives one column per class: posteriors, or for k-means distances. */
  BlockView scores;

  /** If set, receives one column per class: tissue fractions. Only the mixture is asked for them. */
  BlockView fractions{};

  Prediction
  Voxels(std::int64_t first, std::int64_t most) const
  {
    return { features.Voxels(first, most),
             priors.Voxels(first, most),
             classes + first,
             scores.Voxels(first, most),
             fractions.Voxels(first, most) };
  }
};

class Components;

/** A fitted decision rule. It knows nothing of images, never changes, and serves many threads at once.
 * What it says of a voxel must not depend on the other voxels of the call. */
class Classifier
{
public:
  virtual ~Classifier() = default;

  virtual void
  Predict(const Prediction & prediction) const = 0;
  virtual nlohmann::json
  ToJSON() const = 0;

  /** Null unless it is a mixture. */
  virtual const Components *
  GetComponents() const
  {
    return nullptr;
  }

  /** Whether it gains from seeing many voxels at once. */
  virtual bool
  PrefersLargeBlocks() const
  {
    return false;
  }

  /** The class of each voxel, leaving `features` as they are. */
  std::vector<std::int32_t>
  Classify(const BlockView & features, const BlockView & priors = {}) const;
};

using ClassifierPointer = std::shared_ptr<const Classifier>;

/** Scaled feature vectors to fit on. */
struct TrainingSet
{
  Block features;
  std::vector<double> weights;

  /** Below the number of priors; -1 for a voxel without a label. */
  std::vector<int> classes;

  /** Of each labelled class. They sum to 1. */
  std::vector<double> priors;

  int
  ClassCount() const
  {
    return static_cast<int>(priors.size());
  }

  /** The listed voxels, with the same classes and priors. */
  TrainingSet
  Subset(const std::vector<std::int64_t> & voxels) const;

  /** The voxels of each class. */
  std::vector<std::vector<std::int64_t>>
  Members() const;
};

struct Sample;
class Scaler;

/** What a method fits from. */
struct FitContext
{
  const Recipe & recipe;

  /** The same voxels as `set`, unscaled and with their places. */
  const Sample & sample;
  const Scaler & scaler;
  const TrainingSet & set;

  /** At the same voxels, if the subject has them. */
  BlockView priorImages;
  const Execution & execution;

  /** Describes the labelled classes on entry. A method adds its choices, and a clustering its classes. */
  ModelInfo & info;
};

/** What the engine knows of a method. */
struct MethodEntry
{
  enum class Training : std::uint8_t
  {
    Required,
    Optional
  };

  Training training;
  bool takesPriorImages;
  bool takesMetric;
  std::int64_t defaultSamples;
  ClassifierPointer (*fit)(const FitContext & context);
  ClassifierPointer (*load)(const nlohmann::json & saved, int columns, int classes);
};

const MethodEntry &
EntryOf(Method method);
} // namespace voxclass

#endif
