#include "batch/Training.h"
#include "cli/Json.h"
#include "cli/Summary.h"
#include "cli/Terminal.h"
#include "report/Styles.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
void
PrintAsJson(const batch::TrainingResult & result)
{
  Json classes = Json::array();
  for (const ClassInfo & info : result.model.Info().classes)
  {
    Json & entry = classes.emplace_back(Json{ { "label", info.label },
                                              { "name", ClassName(info.label, info.style) },
                                              { "prior", info.prior },
                                              { "mean", info.mean } });
    if (info.dice)
    {
      entry["estimated_dice"] = *info.dice;
    }
  }
  Json object = ModelToJson(result.model.Info());
  object.update({ { "subjects", result.subjects },
                  { "classes", classes },
                  { "notes", result.notes },
                  { "seconds", SecondsToJson(result.seconds) } });
  PrintJson(object);
}

void
PrintAsText(const batch::TrainingResult & result)
{

  const bool validated = result.model.Info().IsValidated();
  std::vector<std::vector<std::string>> rows{
    { "Label", "Name", "Share (%)", validated ? "Dice on held-out labels" : "" }
  };
  for (const ClassInfo & info : result.model.Info().classes)
  {
    rows.push_back({ Text(info.label),
                     ClassName(info.label, info.style),
                     Fixed(100 * info.prior, 1),
                     info.dice ? Fixed(*info.dice, 3) : "" });
  }
  std::cout << DescribeNotes(result.notes) << "Trained on " << result.subjects << " subject(s)\n"
            << DescribeModel(result.model.Info()) << '\n'
            << FormatTable(rows, "rlrr");
}

class TrainCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Positional(
      "COHORT.csv", "A table with the columns id, image (image2, ...), labels, mask, landmarks, series", m_Cohort);
    arguments.Required("-o,--output", "MODEL", "The model, as JSON", m_Job.outputs.model);
    arguments.Group("Inputs of every subject whose row has none");
    DeclareLabelling(arguments, m_Job.inputs);
    DeclareSubject(arguments, m_Job.inputs);
    arguments.Group("Method (defaults first)");
    DeclareRecipe(arguments, m_Job.recipe);
    arguments.Group("Running");
    DeclareResources(arguments, m_Job.resources);
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples("  voxclass train cohort.csv -o model.json\n"
                       "  voxclass train cohort.csv -o model.json --method bayes --features intensity,position\n"
                       "  voxclass segment new.nii.gz --model model.json -o labels.nii.gz");
  }

  int
  Run(const std::string &) override
  {
    ProgressBar bar(m_Verbosity.quiet, m_Job.resources);
    const batch::TrainingResult result = batch::TrainOnCohort(m_Cohort, m_Job);
    bar.Clear();
    if (m_Verbosity.json)
    {
      PrintAsJson(result);
    }
    else if (!m_Verbosity.quiet)
    {
      PrintAsText(result);
    }
    return 0;
  }

private:
  std::string m_Cohort;
  Job m_Job;
  Verbosity m_Verbosity;
};

const Registration<TrainCommand> registration(20, "train", "Fit one model to the subjects of a cohort table");
} // namespace
} // namespace voxclass
