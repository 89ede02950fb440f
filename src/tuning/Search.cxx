#include "tuning/Search.h"

#include "core/Arithmetic.h"
#include "tuning/BoostedTrees.h"
#include "tuning/Prevalence.h"
#include "tuning/Validation.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>

namespace voxclass
{
namespace
{
constexpr const char * Criterion = "cross-validated mean Dice";

std::string
Listed(const std::vector<double> & values)
{
  return Joined(values, ",", [](double value) { return Text(std::setprecision(3), value); });
}

class Search
{
public:
  Search(const Recipe & recipe, const Evidence & evidence, ModelInfo & info)
    : m_Recipe(recipe)
    , m_Evidence(evidence)
    , m_Info(info)
    , m_Priors(ClassPriors(recipe, info))
    , m_Balanced{ Block::CopyOf(evidence.sample.features),
                  evidence.sample.weights,
                  evidence.sample.classes,
                  std::vector(m_Priors.size(), 1.0 / m_Priors.size()) }
  {
    // How long a stroke was drawn says nothing of its class, so every class weighs the same.
    const double voxels = Total(evidence.everywhere.weights);
    for (const auto & members : m_Balanced.Members())
    {
      const double labelled = std::accumulate(
        members.begin(), members.end(), 0.0, [&](double sum, std::int64_t i) { return sum + m_Balanced.weights[i]; });
      for (const std::int64_t i : members)
      {
        m_Balanced.weights[i] /= labelled;
      }
      m_Labelled.push_back(labelled / voxels);
    }
  }

  void
  Run(const Cohort & cohort, const std::vector<double> & columnWeights, ModelParts & parts, const Execution & execution)
  {
    const auto candidates = ListCandidates(m_Recipe, m_Info, columnWeights, m_Balanced);
    const Validation validation(m_Recipe, m_Evidence, m_Balanced);
    const bool sparse = Total(m_Labelled) < 0.5;
    if (sparse && !m_Recipe.unlabelledGiven)
    {
      RequireResemblance(
        m_Balanced, m_Evidence.everywhere, ColumnsOf(m_Info, candidates[0].entries), m_Recipe.unlabelled.value_or(0));
    }
    const bool freePriors = !m_Recipe.priors && m_Info.priorImages == 0;
    const bool estimates = sparse && freePriors;
    if (estimates)
    {
      const TrainingSet & few = validation.Set();
      const Scaler scaler(few.features, few.weights, m_Recipe.scaling, columnWeights);
      this->EstimatePriors(*MakeBoostedTrees({ scaler.Scaled(few.features), few.weights, few.classes, few.priors },
                                             { 4, 40, m_Recipe.seed }),
                           few.priors,
                           scaler);
    }

    Trial winner = this->Compete(candidates, validation, execution.Stage(0, 0.6));
    const bool favours = freePriors && this->FavourWeakClasses(winner, validation, execution.Stage(0.6, 0.6));
    this->Adopt(*winner.candidate);
    m_Info.smoothing = m_Recipe.smoothing
                         ? *m_Recipe.smoothing
                         : this->ChooseSmoothing(winner, validation, cohort, execution.Stage(0.6, 0.8));
    m_Info.subjectAgreement = validation.AgreementBySubject(winner, m_Evidence.sample);
    const auto dice = winner.confusion.Dice(m_Priors);
    parts.scaler = winner.scaler;
    TrainingSet set{ parts.scaler.Scaled(m_Balanced.features), m_Balanced.weights, m_Balanced.classes, winner.priors };
    parts.classifier = winner.candidate->make(set);
    if (estimates && !favours && m_Info.method == Method::Bayes)
    {
      this->EstimatePriors(*parts.classifier, set.priors, parts.scaler);
      set.priors = m_Priors;
      parts.classifier = winner.candidate->make(set);
    }
    if (estimates)
    {
      m_Info.choices.push_back({ "priors", Listed(m_Priors), "likelihood of the image", {} });
    }
    for (std::size_t c = 0; c < m_Priors.size(); ++c)
    {
      m_Info.classes[c].prior = m_Priors[c];
      m_Info.classes[c].dice = dice[c];
    }
  }

private:
  void
  EstimatePriors(const Classifier & classifier, const std::vector<double> & fitted, const Scaler & scaler)
  {
    m_Priors = EstimatePrevalence(classifier, fitted, scaler.Scaled(m_Evidence.everywhere.features), m_Labelled);
  }

  Trial
  Compete(const std::vector<Candidate> & candidates, const Validation & validation, const Execution & execution)
  {
    // Few voxels make noisy scores.
    const double step = 0.001 * std::max(1.0, std::sqrt(8000.0 / validation.Voxels().size()));
    const auto merit = [&](const Trial & trial) {
      return trial.confusion.MeanDice(m_Priors) - step * trial.candidate->handicap;
    };
    const auto worse = [&](const Trial & a, const Trial & b) { return merit(a) < merit(b); };

    // The Gaussians are quick. The others are tried only if they have room to make up their handicap.
    std::vector<Trial> trials;
    for (const bool quick : { true, false })
    {
      const double best = trials.empty() ? -1 : merit(*std::max_element(trials.begin(), trials.end(), worse));
      std::vector<const Candidate *> round;
      for (const Candidate & candidate : candidates)
      {
        if ((candidate.method == Method::Bayes) == quick && 1 - step * candidate.handicap > best)
        {
          round.push_back(&candidate);
        }
      }
      const auto results = validation.Run(round, m_Priors, quick ? execution.Stage(0, 0.2) : execution.Stage(0.2, 1));
      trials.insert(trials.end(), results.begin(), results.end());
    }
    if (trials.empty())
    {
      throw Error(
        "All labelled voxels look the same, so no classes can be told apart: check the image and the training labels.");
    }

    const auto name = [&](const Trial & trial) {
      const Candidate & own = *trial.candidate;
      return Text(own.method, ", ", own.variant, ", features up to ", ToString({ m_Info.features[own.entries - 1] }));
    };
    const Trial & winner = *std::max_element(trials.begin(), trials.end(), worse);
    Choice choice{ "classifier", name(winner), Criterion, {} };
    for (const Trial & trial : trials)
    {
      choice.candidates.push_back({ name(trial), trial.confusion.MeanDice(m_Priors) });
    }
    m_Info.choices.push_back(choice);
    return winner;
  }

  /** Under its true prior, a rare class that resembles a common one wins nowhere. Raises the priors of such classes if
   * that validates better, and returns whether it did. */
  bool
  FavourWeakClasses(Trial & winner, const Validation & validation, const Execution & execution)
  {
    const auto dice = winner.confusion.Dice(m_Priors);
    const auto isWeak = [&](std::size_t c) { return dice[c].value_or(1) < 0.6 && m_Priors[c] < 0.5 / m_Priors.size(); };
    Choice choice{ "prior factor for weak classes", "1", Criterion, { { "1", winner.confusion.MeanDice(m_Priors) } } };
    for (const double factor : { 3, 9 })
    {
      std::vector<double> priors = m_Priors;
      for (std::size_t c = 0; c < priors.size(); ++c)
      {
        priors[c] *= isWeak(c) ? factor : 1;
      }
      if (priors == m_Priors)
      {
        return false;
      }

      Trial trial = std::move(validation.Run({ winner.candidate }, AsShares(priors), execution)[0]);
      choice.candidates.push_back({ Text(factor), trial.confusion.MeanDice(m_Priors) });
      if (choice.candidates.back().score > winner.confusion.MeanDice(m_Priors))
      {
        winner = std::move(trial);
        choice.chosen = Text(factor);
      }
    }
    m_Info.choices.push_back(choice);
    return choice.chosen != "1";
  }

  void
  Adopt(const Candidate & winner)
  {
    const int columns = ColumnsOf(m_Info, winner.entries);
    m_Info.method = winner.method;
    m_Info.features.resize(winner.entries);
    for (ClassInfo & own : m_Info.classes)
    {
      own.mean.resize(columns);
      own.deviation.resize(columns);
    }
    m_Info.choices.push_back({ "features", ToString(m_Info.features), Criterion, {} });
    if (winner.method == Method::KNN)
    {
      m_Info.choices.push_back({ "weights",
                                 Listed({ winner.weights.begin(), winner.weights.begin() + columns }),
                                 "spread between classes over that within them",
                                 {} });
    }
  }

  double
  ChooseSmoothing(const Trial & winner,
                  const Validation & validation,
                  const Cohort & cohort,
                  const Execution & execution)
  {
    const std::vector strengths{ 0.0, 0.25, 0.5, 1.0, 2.0 };
    const auto confusions =
      ValidateSmoothing(strengths, winner, validation, m_Evidence.sample, cohort, m_Info, execution);
    Choice choice{ "smoothing", {}, Text(Criterion, " in small boxes"), {} };
    // Where the boxes hardly tell, the classifier does. Gaussians have smooth boundaries already, and labels are seldom
    // drawn on the thin structures that smoothing harms. Trees and neighbours leave specks.
    const double expected = m_Info.method == Method::Bayes ? 0 : 1;
    std::vector<double> merits;
    for (std::size_t i = 0; i < strengths.size(); ++i)
    {
      choice.candidates.push_back({ Text(strengths[i]), confusions[i].MeanDice(m_Priors) });
      merits.push_back(choice.candidates[i].score - 0.004 * std::abs(strengths[i] - expected));
    }
    const auto best = std::max_element(merits.begin(), merits.end()) - merits.begin();
    choice.chosen = choice.candidates[best].value;
    m_Info.choices.push_back(choice);
    return strengths[best];
  }

  const Recipe & m_Recipe;
  const Evidence & m_Evidence;
  ModelInfo & m_Info;
  std::vector<double> m_Priors;
  TrainingSet m_Balanced;

  /** The share of the mask that carries each label. */
  std::vector<double> m_Labelled;
};
} // namespace

void
SearchAndFit(const Recipe & recipe,
             const Cohort & cohort,
             const Evidence & evidence,
             const std::vector<double> & columnWeights,
             ModelParts & parts,
             const Execution & execution)
{
  Search(recipe, evidence, parts.info).Run(cohort, columnWeights, parts, execution);
  if (!parts.info.Uses(Feature::Kind::Position))
  {
    parts.reference.position.clear();
  }
}

} // namespace voxclass
