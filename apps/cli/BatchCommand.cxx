#include "batch/Run.h"
#include "batch/Summary.h"
#include "cli/BatchConsole.h"
#include "voxclass/Error.h"
#include "voxclass/Parse.h"

namespace voxclass
{
namespace
{
int
ParseCount(const char * flag, std::string_view text, int least)
{
  constexpr int most = 1000000;
  const std::int64_t count = ParseInteger(text, Text("option ", flag));
  if (count < least || count > most)
  {
    throw UsageError(flag, " needs a number from ", least, " to ", most, ", not ", count, ".");
  }
  return static_cast<int>(count);
}

class BatchCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    Job & job = m_Options.job;
    arguments.Positional("FOLDER|COHORT.csv",
                         "A folder tree of images and DICOM series, or a table with the columns id, image (image2, "
                         "...), labels, mask, landmarks, series",
                         m_Options.input);
    arguments.Required("-o,--output",
                       "DIR",
                       "The folder for the labels and summary.csv; a rerun does only what is missing or changed",
                       m_Options.output);
    this->DeclareSelection(arguments);
    this->DeclareOutputs(arguments);
    arguments.Group("Inputs of every case");
    DeclareLabelling(arguments, job.inputs);
    DeclareSubject(arguments, job.inputs);
    arguments.Group("Method (defaults first)");
    DeclareRecipe(arguments, job.recipe, &m_Options.given);
    DeclareModel(arguments, job);
    arguments.Group("Running");
    DeclareResources(arguments, job.resources);
    arguments.Option("--jobs",
                     "N",
                     "Cases at a time (default: one per thread, as far as --memory allows)",
                     [this](const std::string & text) { m_Options.jobs = ParseCount("--jobs", text, 1); });
    arguments.Option("--timeout", "SECONDS", "Fail a case that takes longer", [this](const std::string & text) {
      m_Options.timeout = ParseCount("--timeout", text, 1);
    });
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples("  voxclass batch scans -o segmented --dry-run\n"
                       "  voxclass batch bids -o bids/derivatives/voxclass --include '*_T1w' --report\n"
                       "  voxclass batch cohort.csv -o segmented --model model.json --shard 0/8");
  }

  int
  Run(const std::string & commandLine) override
  {
    m_Options.job.command = commandLine;
    const batch::BatchFolder folder(m_Options);
    BatchConsole console(m_Options, m_Verbosity);
    batch::Plan plan =
      MakePlan(m_Options, folder, [&](double share, const std::string & text) { console.ShowStep(share, text); });
    if (plan.selected.empty())
    {
      throw Error(DescribeNothingToDo(plan));
    }
    if (m_DryRun)
    {
      console.PrintDryRun(plan);
      return 0;
    }

    folder.Create();
    if (!plan.toDo.empty())
    {
      // Should this run be killed, the summary must not still show results that it has begun to replace.
      WriteSummary(m_Options, plan, folder);
      if (plan.job.recipe.classes == Automatic)
      {
        console.ShowStep(0, "Choosing the number of classes");
        plan.notes.push_back(Text("--classes auto chose ", SettleClassCount(plan, folder), " for all cases."));
      }
      console.Start(plan);
      RunCases(plan, folder, [&](const batch::CaseEnd & end) { console.Show(end); });
    }
    WriteSummary(m_Options, plan, folder);
    console.PrintResult(plan, folder);
    return console.HasFailures() ? 1 : 0;
  }

private:
  void
  DeclareSelection(Arguments & arguments)
  {
    arguments.Group("Cases");
    arguments.Repeated("--include",
                       "GLOB",
                       "Only cases whose name or path matches; may be repeated",
                       [this](const std::string & text) { m_Options.include.push_back(text); });
    arguments.Repeated("--exclude",
                       "GLOB",
                       "No case whose name or path matches; may be repeated",
                       [this](const std::string & text) { m_Options.exclude.push_back(text); });
    arguments.Option(
      "--shard", "I/N", "Every Nth case, starting with case I, counted from 0", [this](const std::string & text) {
        const std::size_t slash = text.find('/');
        if (slash == std::string::npos)
        {
          throw UsageError("--shard needs the form I/N, such as 0/8, not \"", text, "\".");
        }
        m_Options.shard = ParseCount("--shard", text.substr(0, slash), 0);
        m_Options.shards = ParseCount("--shard", text.substr(slash + 1), 1);
        if (m_Options.shard >= m_Options.shards)
        {
          throw UsageError("--shard ", text, " does not exist; I counts from 0 to ", m_Options.shards - 1, ".");
        }
      });
    arguments.Flag("--dry-run", "List what would be done and skipped, and write nothing", m_DryRun);
  }

  void
  DeclareOutputs(Arguments & arguments)
  {
    arguments.Group("Outputs of each case");
    DeclareChoice(arguments,
                  "--format",
                  "nii.gz|nii|nrrd|seg.nrrd|mha",
                  "The format of the images",
                  [this](const std::string & text) { m_Options.format = '.' + text; });
    batch::ExtraOutputs & extras = m_Options.extras;
    arguments.Flag("--posteriors", "Each class's probability", extras.posteriors);
    arguments.Flag("--confidence", "The winning probability", extras.confidence);
    arguments.Flag("--fractions", "Tissue fractions", extras.fractions);
    arguments.Flag("--corrected", "The image without its bias field", extras.corrected);
    arguments.Flag("--stats", "A table of volumes and intensities", extras.stats);
    arguments.Flag("--surfaces", "A mesh for each class", extras.surfaces);
    DeclareChoice(
      arguments, "--surface-format", "vtp|stl", "The format of the meshes", [this](const std::string & text) {
        m_Options.job.outputs.surfaceFormat = text;
      });
    arguments.Flag("--report", "A page to check the result by, and index.html for all cases", extras.report);
    arguments.Flag("--save-model", "The fitted model", extras.model);
  }

  static void
  DeclareChoice(Arguments & arguments,
                const std::string & flag,
                const std::string & form,
                const std::string & help,
                const Arguments::Setter & set)
  {
    arguments.Option(flag, form, help, [=](const std::string & text) {
      const std::vector<std::string> choices = Split(form, "|");
      set(choices[ParseName(
        text.substr(text.front() == '.' ? 1 : 0), { choices.begin(), choices.end() }, "option " + flag)]);
    });
  }

  std::string
  DescribeNothingToDo(const batch::Plan & plan) const
  {
    if (!plan.cases.empty())
    {
      return Text("--include and --exclude select none of the ",
                  plan.cases.size(),
                  " cases, such as ",
                  plan.cases.front().name,
                  "; see --dry-run without them.");
    }
    if (!plan.skipped.empty())
    {
      return Text(m_Options.input,
                  " holds only what is skipped, such as ",
                  plan.skipped.front().source,
                  " (",
                  plan.skipped.front().skipped,
                  "); list the images in a cohort table to segment them anyway.");
    }
    return Text(m_Options.input, " holds no image files or DICOM series; check the path.");
  }

  batch::BatchOptions m_Options;
  Verbosity m_Verbosity;
  bool m_DryRun = false;
};

const Registration<BatchCommand> registration(30, "batch", "Segment every scan of a folder tree or cohort table");
} // namespace
} // namespace voxclass
