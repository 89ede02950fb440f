#include "batch/Run.h"

#include "batch/DicomCases.h"
#include "io/AtomicFile.h"
#include "io/InputFile.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;

Job
JobFor(const Case & item, const Plan & plan, int threads)
{
  if (!item.fault.empty())
  {
    throw Error(item.fault);
  }
  Job job = plan.job;
  job.inputs = item.inputs;
  job.resources.threads = threads;
  job.resources.memory /= std::clamp<std::int64_t>(plan.toDo.size(), 1, plan.limits.processes);
  if (!item.dicomFiles.empty())
  {
    job.inputs.foundSeries = { SeriesOf(item, job.resources.ToExecution()) };
  }
  return job;
}

Record
Segment(const Case & item, const Plan & plan, const BatchFolder & folder, int threads)
{
  Job job = JobFor(item, plan, threads);
  job.outputs = folder.Outputs(item);
  const JobResult result = RunJob(job);

  Record record;
  record.status = Status::Done;
  record.dimension = result.grid.dimension;
  record.classes = result.classes;
  record.nonFiniteVoxels = result.nonFiniteVoxels;
  record.seconds = result.seconds;
  // Outputs are named relative to the folder, so that the record stays true when the folder is moved.
  const auto relative = [&item, whole = folder.PathOf(item.name + '_')](std::string text) {
    const std::size_t start = text.find(whole);
    return start == std::string::npos ? text : text.erase(start, whole.size() - item.name.size() - 1);
  };
  std::transform(result.notes.begin(), result.notes.end(), std::back_inserter(record.notes), relative);
  std::transform(result.written.begin(), result.written.end(), std::back_inserter(record.files), relative);
  return record;
}

Record
RecordFailure(const Case & item, const BatchFolder & folder, const std::string & error)
{
  Record failure;
  failure.status = Status::Failed;
  failure.error = error;
  try
  {
    return folder.Update(item, [&] { return failure; });
  }
  catch (const Error &)
  {
    // The disk is full, say. The case stays pending there, and the failure is still reported.
    return failure;
  }
}

/** The number of classes that most of a few cases, spread over the batch, choose. */
int
PollClassCount(const Plan & plan)
{
  constexpr std::size_t mostVoters = 5;
  std::vector<std::size_t> sound;
  std::copy_if(plan.selected.begin(), plan.selected.end(), std::back_inserter(sound), [&](std::size_t index) {
    return plan.cases[index].fault.empty();
  });
  const std::size_t voters = std::min(mostVoters, sound.size());
  const auto vote = [&](std::size_t voter, int threads) {
    const Job job = JobFor(plan.cases[sound[voter * sound.size() / voters]], plan, threads);
    const Segmenter fit(
      job.recipe, LoadSubject(job.inputs, job.recipe, job.resources).subject, job.resources.ToExecution());
    return std::to_string(fit.GetModel().Info().classes.size());
  };
  std::map<int, int> votes;
  std::string error = plan.cases[plan.selected.front()].fault;
  RunInWorkers(voters, plan.limits, vote, [&](std::size_t, const TaskEnd & outcome) {
    if (outcome.failed)
    {
      error = outcome.text;
    }
    else
    {
      ++votes[std::stoi(outcome.text)];
    }
  });
  if (votes.empty())
  {
    throw Error("--classes auto found no case to decide on; give a number. One failed with: ", error);
  }
  return std::max_element(
           votes.begin(), votes.end(), [](const auto & a, const auto & b) { return a.second < b.second; })
    ->first;
}
} // namespace

int
SettleClassCount(Plan & plan, const BatchFolder & folder)
{
  const std::string path = folder.ClassesPath(plan.optionsStamp);
  if (!fs::exists(path))
  {
    WriteFile(path, Text(PollClassCount(plan), '\n'));
  }
  SetOption(plan.job.recipe, "classes", Trimmed(ReadFile(path)));
  return *plan.job.recipe.classes;
}

void
RunCases(const Plan & plan, const BatchFolder & folder, const std::function<void(const CaseEnd &)> & ended)
{
  // Bytes stand for time, with a share for what even the smallest case costs.
  const auto work = [&](std::size_t index) { return plan.cases[index].bytes + 2e5; };
  // The largest go first, so that none is left to run alone at the end.
  std::vector<std::size_t> order = plan.toDo;
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return work(a) > work(b); });
  double total = 0;
  for (const std::size_t index : order)
  {
    total += work(index);
  }

  std::size_t count = 0;
  double done = 0;
  const auto segment = [&](std::size_t position, int threads) {
    const Case & item = plan.cases[order[position]];
    return folder.Update(item, [&] { return Segment(item, plan, folder, threads); }).ToJSON();
  };
  RunInWorkers(order.size(), plan.limits, segment, [&](std::size_t position, const TaskEnd & outcome) {
    const Case & item = plan.cases[order[position]];
    const Record record = outcome.failed ? RecordFailure(item, folder, outcome.text) : Record::FromJSON(outcome.text);
    done += work(order[position]);
    ended({ item, record, ++count, done / total });
  });
}
} // namespace voxclass::batch
