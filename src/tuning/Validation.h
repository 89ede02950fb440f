#ifndef voxclass_Validation_h
#define voxclass_Validation_h

#include "classifiers/CrossValidation.h"
#include "engine/Evidence.h"
#include "features/Scaler.h"
#include "tuning/Candidates.h"

namespace voxclass
{
/** Evenly spread voxels of each class, in their order: about `count` in all, and of each at least `least` if it has
 * them. */
std::vector<std::int64_t>
FewOfEachClass(const TrainingSet & set, std::int64_t count, std::int64_t least, std::uint64_t seed);

/** A candidate, fitted without each fold in turn. */
struct Trial
{
  const Candidate * candidate = nullptr;
  std::vector<double> priors;
  Scaler scaler;

  /** Null for a fold that holds nothing out. */
  std::array<ClassifierPointer, FoldCount> classifiers;
  Confusion confusion;
  /** The class that each voxel in use was taken for; -1 if it was never held out. */
  std::vector<int> answers;
};

/** Cross-validation on a bounded part of the labelled voxels. It keeps references to its arguments. */
class Validation
{
public:
  /** `all` holds the sample's unscaled features. Each class keeps its total weight. */
  Validation(const Recipe & recipe, const Evidence & evidence, const TrainingSet & all);

  /** The voxels in use, as positions in the sample, and their folds: -1 for those that are never held out. */
  const std::vector<std::int64_t> &
  Voxels() const
  {
    return m_Voxels;
  }
  const std::vector<int> &
  Folds() const
  {
    return m_Folds;
  }
  const TrainingSet &
  Set() const
  {
    return m_Set;
  }

  /** Leaves out the candidates whose features are all constant. */
  std::vector<Trial>
  Run(const std::vector<const Candidate *> & candidates,
      const std::vector<double> & priors,
      const Execution & execution) const;

  /** As ModelInfo::subjectAgreement; empty for a single subject. */
  std::vector<double>
  AgreementBySubject(const Trial & trial, const Sample & sample) const;

private:
  const Recipe & m_Recipe;
  std::vector<std::int64_t> m_Voxels;
  std::vector<int> m_Folds;
  TrainingSet m_Set;
  Block m_PriorImages;
};

/** Scores strengths of the spatial prior in small boxes around held-out voxels. Loads each subject once more. */
std::vector<Confusion>
ValidateSmoothing(const std::vector<double> & strengths,
                  const Trial & trial,
                  const Validation & validation,
                  const Sample & sample,
                  const Cohort & cohort,
                  const ModelInfo & info,
                  const Execution & execution);
} // namespace voxclass

#endif
