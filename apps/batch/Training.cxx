#include "batch/Training.h"

#include "batch/CohortCases.h"
#include "batch/Stamp.h"
#include "io/AtomicFile.h"
#include "job/Stages.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace voxclass::batch
{
namespace
{
/** Finds the faults that need no voxels, so that the fiftieth row does not fail after an hour. */
void
Check(const std::vector<Case> & cases, const std::string & cohort, const Job & common)
{
  const std::string & output = common.outputs.model;
  const auto checkIsKept = [&](const std::string & input) {
    if (IsSameFile(input, output))
    {
      throw Error(output, " is an input and would be overwritten; choose another name for the model.");
    }
  };
  checkIsKept(cohort);
  const bool hasLabels =
    std::any_of(cases.begin(), cases.end(), [](const Case & item) { return !item.inputs.training.empty(); });
  if (const Notes ignored = NoteIgnoredColumns(cases);
      !hasLabels && !ignored.empty() && !FindsClusters(common.recipe.method))
  {
    throw Error(cohort,
                " has no column named labels. ",
                ignored.front(),
                " Rename that column, or give --method mixture to find clusters.");
  }
  for (const Case & item : cases)
  {
    if (!item.fault.empty())
    {
      throw Error(item.fault);
    }
    if (hasLabels && item.inputs.training.empty())
    {
      throw Error(cohort, ": ", item.name, " has no labels, though other rows have; add them or remove the row.");
    }
    for (const std::string & path : InputPaths(item.inputs))
    {
      if (!std::filesystem::exists(path))
      {
        throw Error(cohort,
                    ": the file ",
                    path,
                    " of ",
                    item.name,
                    " does not exist; relative paths start at the table's folder.");
      }
      checkIsKept(path);
    }
  }
}

void
NumberSegments(std::vector<Case> & cases, Notes & notes)
{
  SegmentNumbers numbers;
  for (Case & item : cases)
  {
    if (item.inputs.training.empty())
    {
      continue;
    }
    const std::map<Label, std::string> names = SegmentNames(item.inputs.training);
    item.inputs.renumbering = numbers.Renumber(names);
    for (const auto & [from, to] : item.inputs.renumbering)
    {
      notes.push_back(Text(item.name,
                           ": the segment \"",
                           names.at(from),
                           "\" counts as label ",
                           to,
                           ", not ",
                           from,
                           ", to agree with earlier rows."));
    }
  }
}

/** A row with swapped labels, other label values or another subject's labels would otherwise only lower the scores. */
void
NoteStrayRows(const std::vector<double> & agreement, const std::vector<Case> & cases, Notes & notes)
{
  std::vector<double> sorted = agreement;
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t row = 0; row < agreement.size(); ++row)
  {
    if (const double usual = sorted[sorted.size() / 2]; agreement[row] < 0.75 * usual)
    {
      notes.push_back(Text(cases[row].name,
                           ": the other subjects predict only ",
                           std::lround(100 * agreement[row]),
                           "% of its labels, against ",
                           std::lround(100 * usual),
                           "% as a rule; check that they belong to its image and mean the same."));
    }
  }
}
} // namespace

TrainingResult
TrainOnCohort(const std::string & cohort, const Job & common)
{
  Validate(common.recipe);
  if (std::filesystem::is_directory(cohort))
  {
    throw UsageError(
      cohort,
      " is a folder, but train needs a table that pairs each image with its labels, under the header id,image,labels.");
  }
  std::vector<Case> cases = CohortCases(cohort, common.inputs);
  Check(cases, cohort, common);
  AtomicFile file(common.outputs.model);

  TrainingResult result;
  result.subjects = cases.size();
  result.notes = NoteIgnoredColumns(cases);
  NumberSegments(cases, result.notes);

  Stages stages(common.resources, result.seconds);
  const Execution execution = stages.Begin(&Seconds::compute, "Training", 0, 1, common.resources.ToExecution());
  std::vector<bool> noted(cases.size());
  const auto read = [&](std::size_t index) {
    const Case & item = cases[index];
    stages.Begin(&Seconds::read, "Reading " + item.name, 0, 0, {});
    LoadedSubject loaded = LoadSubject(item.inputs, common.recipe, common.resources);
    stages.Begin(&Seconds::compute, "Training", 0, 0, {});
    for (const std::string & note : noted[index] ? Notes() : loaded.notes)
    {
      result.notes.push_back(item.name + ": " + note);
    }
    noted[index] = true;
    return loaded;
  };

  // The first subject tells the model's rule for padding, and is kept only until the fit asks for a subject.
  std::optional<LoadedSubject> first = read(0);
  Recipe recipe = common.recipe;
  recipe.masksPadding = first->masksPadding;
  recipe.validates = true;
  const auto load = [&](std::size_t index) {
    if (index != 0)
    {
      first.reset();
    }
    return first ? std::exchange(first, std::nullopt)->subject : read(index).subject;
  };
  result.model = Train(recipe, cases.size(), load, execution);

  NoteStrayRows(result.model.Info().subjectAgreement, cases, result.notes);
  stages.Begin(&Seconds::write, "Writing", 1, 1, {});
  file.Append(result.model.ToJSON());
  file.Commit();
  stages.End();
  return result;
}
} // namespace voxclass::batch
