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

/** At most `most` of the voxels, evenly spread. */
std::vector<std::int64_t>
SpreadEvenly(const std::vector<std::int64_t> & voxels, std::int64_t most, std::uint64_t seed);

/** What held-out voxels were taken for. Scores are those of an image whose classes have the given shares. */
class Confusion
{
public:
  explicit Confusion(std::size_t classes)
    : m_Classes(classes)
  {}

  void
  Add(int truth, int answer, std::int64_t count = 1)
  {
    m_Counts[{ truth, answer }] += count;
  }
  Confusion &
  operator+=(const Confusion & other);

  double
  Accuracy(const std::vector<double> & shares) const;

  /** Nothing for a class of which no voxel was held out. The mean leaves those out. */
  std::vector<std::optional<double>>
  Dice(const std::vector<double> & shares) const;
  double
  MeanDice(const std::vector<double> & shares) const;

private:
  struct Margins
  {
    double tested = 0;
    double right = 0;
    double claimed = 0;
  };
  std::vector<Margins>
  Sum(const std::vector<double> & shares) const;

  std::size_t m_Classes;
  std::map<std::pair<int, int>, std::int64_t> m_Counts;
};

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
