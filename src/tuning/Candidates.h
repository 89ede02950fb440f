#ifndef voxclass_Candidates_h
#define voxclass_Candidates_h

#include "classifiers/Classifier.h"

namespace voxclass
{
/** Every feature that Method::Auto may use, the most local first. The user's list, if there is one. */
FeatureList
FeaturesOnOffer(const Recipe & recipe, const Subject & subject, bool acrossSubjects);

/** One pipeline that Method::Auto tries. */
struct Candidate
{
  Method method;

  /** Its parameter, such as "full covariance". */
  std::string variant;

  /** It uses this many entries from the front of the features on offer. */
  std::size_t entries;

  /** One per column on offer. */
  std::vector<double> weights;

  /** How much better it must do, in steps, for its time and its risk of fitting what the labels happen to show. */
  int handicap;

  std::function<ClassifierPointer(const TrainingSet &)> make;
};

/** The simplest first. `weights` are the user's, one per column, and `balanced` holds the unscaled features. */
std::vector<Candidate>
ListCandidates(const Recipe & recipe,
               const ModelInfo & info,
               const std::vector<double> & weights,
               const TrainingSet & balanced);

/** How many columns the first `entries` features make. */
int
ColumnsOf(const ModelInfo & info, std::size_t entries);
} // namespace voxclass

#endif
