#include "tuning/Search.h"
#include "tuning/Validation.h"

namespace voxclass
{
void
EstimateDice(const Recipe & recipe,
             const Evidence & evidence,
             const std::vector<double> & columnWeights,
             ModelParts & parts,
             const Execution & execution)
{
  const Sample & sample = evidence.sample;
  const auto make = [&](const TrainingSet & set) {
    Recipe own = recipe;
    own.neighbors = std::min<std::int64_t>(recipe.neighbors.value_or(DefaultNeighbors), set.features.count);
    ModelInfo unused = parts.info;
    return EntryOf(recipe.method).fit({ own, sample, parts.scaler, set, {}, execution, unused });
  };
  const Candidate candidate{ recipe.method, {}, parts.info.features.size(), columnWeights, 0, make };
  std::vector<double> priors;
  priors.reserve(parts.info.classes.size());
  for (const ClassInfo & own : parts.info.classes)
  {
    priors.push_back(own.prior);
  }
  const Validation validation(
    recipe, evidence, { Block::CopyOf(sample.features), sample.weights, sample.classes, priors });
  for (const Trial & trial : validation.Run({ &candidate }, priors, execution))
  {
    parts.info.subjectAgreement = validation.AgreementBySubject(trial, sample);
    const auto dice = trial.confusion.Dice(priors);
    for (std::size_t c = 0; c < dice.size(); ++c)
    {
      parts.info.classes[c].dice = dice[c];
    }
  }
}
} // namespace voxclass
