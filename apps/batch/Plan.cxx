#include "batch/Plan.h"

#include "batch/Archive.h"
#include "batch/CohortCases.h"
#include "batch/DicomCases.h"
#include "batch/Names.h"
#include "batch/SkipRules.h"
#include "batch/Stamp.h"
#include "batch/Summary.h"
#include "batch/Survey.h"
#include "io/InputFile.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <utility>

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;

WorkerLimits
ChooseLimits(const BatchOptions & options)
{
  constexpr std::int64_t leastMemoryPerCase = std::int64_t{ 512 } << 20;
  const Resources & resources = options.job.resources;
  const int threads = resources.ToExecution().Workers();
  const std::int64_t fitting = resources.memory > 0 ? resources.memory / leastMemoryPerCase : threads;
  const int processes =
    options.jobs > 0 ? options.jobs : static_cast<int>(std::clamp<std::int64_t>(fitting, 1, threads));
  return { processes, threads, options.timeout };
}

/** A small case waits longer for the disk to confirm its outputs than it computes, so it takes several to fill a core.
 */
void
OverlapSmallCases(const BatchOptions & options, Plan & plan)
{
  constexpr std::int64_t smallBytes = 1 << 20;
  constexpr int perCore = 3;
  const Resources & resources = options.job.resources;
  const auto isSmall = [&](std::size_t index) { return plan.cases[index].bytes < smallBytes; };
  if (options.jobs == 0 && resources.threads == 0 && resources.memory == 0 &&
      std::all_of(plan.toDo.begin(), plan.toDo.end(), isSmall))
  {
    plan.limits.processes *= perCore;
  }
}

std::vector<Case>
FindInFolder(const BatchOptions & options, const WorkerLimits & limits, const Progress & progress)
{
  if (!options.job.inputs.series.empty())
  {
    throw UsageError("--series does not apply to a folder, where every series is a case; select with --include.");
  }
  if (IsSameFile(options.input, options.output))
  {
    throw UsageError("The output folder is the input folder; name another, such as ",
                     (fs::path(options.input) / "segmented").string(),
                     ".");
  }
  Archive archive = WalkArchive(options.input, options.output);
  std::vector<Case> cases = DicomCases(
    archive.loose, options.input, limits, [&](double share) { progress(share, "Looking for DICOM series"); });
  std::move(archive.cases.begin(), archive.cases.end(), std::back_inserter(cases));
  std::stable_sort(cases.begin(), cases.end(), [](const Case & a, const Case & b) { return a.source < b.source; });
  for (Case & item : cases)
  {
    std::vector<std::string> images = std::move(item.inputs.images);
    item.inputs = options.job.inputs;
    item.inputs.images = std::move(images);
  }

  std::vector<std::string> shared = InputPaths(options.job.inputs);
  const auto isScan = [&](const Case & item) {
    return item.skipped.empty() && !IsPicture(item.source) && IsSelected(item, options);
  };
  const bool hasScans = std::any_of(cases.begin(), cases.end(), isScan);
  for (Case & item : cases)
  {
    const auto isItem = [&](const std::string & path) {
      return !item.inputs.images.empty() && IsSameFile(path, item.inputs.images[0]);
    };
    if (item.skipped.empty() && hasScans && IsPicture(item.source))
    {
      item.skipped = "a picture among scans";
    }
    else if (item.skipped.empty() && std::any_of(shared.begin(), shared.end(), isItem))
    {
      item.skipped = "an input of every case";
    }
  }
  SettleNames(cases);
  return cases;
}

std::vector<Case>
FindInCohort(const BatchOptions & options, Notes & notes)
{
  if (!ImageExtension(options.input).empty())
  {
    throw UsageError(options.input, " is one image; use voxclass segment, or give batch a folder or a cohort table.");
  }
  std::vector<Case> cases = CohortCases(options.input, options.job.inputs);
  notes = NoteIgnoredColumns(cases);
  const auto hasOwnLabels = [&](const Case & item) { return item.inputs.training != options.job.inputs.training; };
  const bool hasLabels = std::any_of(cases.begin(), cases.end(), hasOwnLabels);
  const bool clusters = FindsClusters(options.job.recipe.method);
  if (hasLabels && clusters)
  {
    notes.emplace_back("The column labels is not used, since this method finds clusters.");
  }
  for (Case & item : cases)
  {
    if (hasOwnLabels(item) && (clusters || !options.job.modelFile.empty()))
    {
      item.unusedLabels = std::exchange(item.inputs.training, options.job.inputs.training);
    }
    // Clusters in one case and painted classes in the next would give the same numbers different meanings.
    if (hasLabels && !clusters && options.job.modelFile.empty() && item.inputs.training.empty() && item.fault.empty())
    {
      item.fault = "Its row has no labels, though others have; add them, or apply a model from voxclass train.";
    }
  }
  return cases;
}

void
NoteMixedKinds(Plan & plan)
{
  std::set<std::string> kinds;
  for (const std::size_t index : plan.selected)
  {
    kinds.insert(plan.cases[index].kind);
  }
  kinds.erase("");
  if (kinds.size() > 1)
  {
    plan.notes.push_back(
      Text("The cases are of several kinds (",
           Joined(kinds, ", "),
           "), whose tissues differ in brightness; compare labels within a kind, or select one with --include."));
  }
}

/** A wrong option is refused once, here, and does not fail every case and outdate its results. */
void
CheckOptions(const BatchFolder & folder, const Plan & plan)
{
  const auto sound =
    std::find_if(plan.cases.begin(), plan.cases.end(), [](const Case & item) { return item.fault.empty(); });
  if (sound == plan.cases.end())
  {
    return;
  }
  Job job = plan.job;
  job.inputs = sound->inputs;
  job.outputs = folder.Outputs(*sound);
  CheckUsage(job);
}

/** Nothing that the user made may be replaced: neither an input of any case, nor a file that only has an output's name.
 */
void
CheckOutputs(const BatchOptions & options, const BatchFolder & folder, const Plan & plan)
{
  std::error_code ignored;
  std::set<fs::path> inputs{ fs::canonical(options.input, ignored), fs::canonical(options.job.modelFile, ignored) };
  for (const Case & item : plan.cases)
  {
    for (const std::string & path : InputPaths(item.inputs))
    {
      inputs.insert(fs::canonical(path, ignored));
    }
    inputs.insert(fs::canonical(item.unusedLabels, ignored));
  }
  inputs.erase(fs::path());
  const auto checkIsNoInput = [&](const std::string & name) {
    if (inputs.count(fs::canonical(folder.PathOf(name), ignored)) > 0)
    {
      throw Error(folder.PathOf(name), " is an input and would be overwritten; choose another output folder.");
    }
  };
  for (const std::string & name : SummaryNames(options))
  {
    checkIsNoInput(name);
    if (fs::exists(folder.PathOf(name), ignored) && !BatchFolder::IsOne(options.output))
    {
      throw Error(folder.PathOf(name),
                  " exists and is not from a batch in this folder; move it, or choose another output folder.");
    }
  }
  for (const std::size_t index : plan.toDo)
  {
    for (const std::string & name : folder.OutputNames(plan.cases[index]))
    {
      checkIsNoInput(name);
    }
    folder.CheckOwnership(plan.cases[index]);
  }
}
} // namespace

bool
IsSelected(const Case & item, const BatchOptions & options)
{
  const auto matches = [&](const std::string & pattern) {
    return Matches(pattern, item.name) || Matches(pattern, item.source);
  };
  return (options.include.empty() || std::any_of(options.include.begin(), options.include.end(), matches)) &&
         std::none_of(options.exclude.begin(), options.exclude.end(), matches);
}

Plan
MakePlan(const BatchOptions & options, const BatchFolder & folder, const Progress & progress)
{
  Plan plan;
  plan.job = options.job;
  plan.limits = ChooseLimits(options);
  Validate(plan.job.recipe);
  const std::string model = plan.job.modelFile.empty() ? "" : ReadFile(plan.job.modelFile);
  if (!plan.job.modelFile.empty())
  {
    plan.job.model = Model::FromJSON(model, plan.job.modelFile);
  }
  plan.optionsStamp = OptionsStamp(options, model);
  for (const std::string & path : InputPaths(options.job.inputs))
  {
    if (!fs::exists(path))
    {
      throw Error(path, " does not exist; check the path.");
    }
  }

  const bool isFolder = fs::is_directory(options.input);
  std::vector<Case> found = isFolder ? FindInFolder(options, plan.limits, progress) : FindInCohort(options, plan.notes);
  Survey(
    found,
    { plan.optionsStamp, isFolder, plan.job.model ? plan.job.model.Info().channels : 1, plan.limits, [&](double share) {
       progress(share, "Reading headers");
     } });
  for (Case & item : found)
  {
    (item.skipped.empty() ? plan.cases : plan.skipped).push_back(std::move(item));
  }

  for (std::size_t index = 0; index < plan.cases.size(); ++index)
  {
    if (!IsSelected(plan.cases[index], options))
    {
      continue;
    }
    if (plan.selected.size() % options.shards == options.shard)
    {
      plan.share.push_back(index);
      if (folder.Current(plan.cases[index]).status != Status::Done)
      {
        plan.toDo.push_back(index);
      }
    }
    plan.selected.push_back(index);
  }
  OverlapSmallCases(options, plan);
  NoteMixedKinds(plan);
  CheckOptions(folder, plan);
  CheckOutputs(options, folder, plan);
  return plan;
}
} // namespace voxclass::batch
