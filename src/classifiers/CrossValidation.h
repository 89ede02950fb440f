#ifndef voxclass_CrossValidation_h
#define voxclass_CrossValidation_h

#include "classifiers/Classifier.h"

namespace voxclass
{
constexpr int FoldCount = 5;

/** The fold of each labelled voxel. Neighbouring voxels are near copies, so folds are made of whole subjects, or
 * within one subject of the largest spatial blocks that still spread every class over the folds. */
std::vector<int>
AssignFolds(const Sample & sample);

/** Makes one classifier for each candidate from the voxels outside a fold. */
using CandidateFitter = std::function<std::vector<ClassifierPointer>(const TrainingSet & set)>;

/** Scores the candidates by their accuracy on held-out folds under the set's priors, records the choice and the
 * winner's Dice in the model's description, and returns the winner. Of equal scores the middle one wins. */
double
ChooseByValidation(const FitContext & context,
                   const std::string & parameter,
                   const std::vector<double> & candidates,
                   const CandidateFitter & fit);
} // namespace voxclass

#endif
