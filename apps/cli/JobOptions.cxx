#include "cli/JobOptions.h"

#include "voxclass/Error.h"
#include "voxclass/Parse.h"

#include <cmath>
#include <filesystem>

namespace voxclass
{
namespace
{
/** Adds the entries of a comma-separated list, as they are typed. */
void
AddEntries(const std::string & text, const char * flag, std::vector<std::string> & entries)
{
  std::istringstream list(text);
  for (std::string entry; std::getline(list >> std::ws, entry, ',');)
  {
    if (entry.empty())
    {
      throw UsageError(flag, " has an empty entry in \"", text, "\".");
    }
    entries.push_back(entry);
  }
}

Point
ParseLandmark(const std::string & text)
{
  const std::vector<double> numbers = ParseNumbers(text, "option --landmark");
  if (numbers.size() != 2 && numbers.size() != 3)
  {
    throw UsageError("--landmark takes X,Y,Z in LPS millimetres (X,Y in 2D), not \"", text, "\".");
  }
  return { numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0 };
}

std::int64_t
ParseMemory(const std::string & text)
{
  const std::size_t unitStart = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = Folded(text.substr(unitStart));
  const std::size_t power = unit.empty() ? std::string::npos : std::string_view("kmgt").find(unit[0]);
  const bool hasUnit =
    power != std::string::npos && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
  const double bytes = unitStart > 0 ? std::ldexp(ParseNumber(text.substr(0, unitStart), "option --memory"),
                                                  hasUnit ? 10 * (static_cast<int>(power) + 1) : 0)
                                     : 0;
  if ((!hasUnit && !unit.empty()) || bytes < 1 << 20 || bytes > 1e18)
  {
    throw UsageError("--memory takes a size of at least 1M with its unit, such as 512M or 4G, not \"", text, "\".");
  }
  return static_cast<std::int64_t>(bytes);
}
} // namespace

void
DeclareRecipe(Arguments & arguments, Recipe & recipe, std::map<std::string, std::string> * given)
{
  for (const RecipeOption & option : RecipeOptions())
  {
    arguments.Option(
      Text("--", option.name), option.values, option.help, [&recipe, &option, given](const std::string & text) {
        option.set(recipe, text);
        if (given != nullptr)
        {
          (*given)[option.name] = text;
        }
      });
  }
}

void
DeclareModel(Arguments & arguments, Job & job)
{
  arguments.Option("--model", "FILE", "Apply a saved model, which holds all of the options above", job.modelFile);
  arguments.Option("--adapt",
                   "auto|on|off",
                   "Normalise the scan to the model's; auto refuses one that is unlike it",
                   [&job](const std::string & text) { job.adaptation = ParseAdaptation(text); });
  for (const RecipeOption & option : RecipeOptions())
  {
    arguments.Exclusive("--model", Text("--", option.name));
  }
}

void
DeclareSubject(Arguments & arguments, JobInputs & inputs)
{
  arguments.Option("--mask",
                   inputs.mask == "auto" ? "auto|none|FILE" : "none|auto|FILE",
                   "Non-zero is inside. auto leaves out padding; it does not strip skulls",
                   [&inputs](const std::string & text) {
                     inputs.mask = Folded(text) == "auto" || Folded(text) == "none" ? Folded(text) : text;
                   });
  arguments.Repeated("--series",
                     "ID,...",
                     "The DICOM series to read, as inspect lists them; several are channels",
                     [&inputs](const std::string & text) { AddEntries(text, "--series", inputs.series); });
  arguments.Option(
    "--landmarks", "FILE", "Points from Slicer (.mrk.json, .fcsv), each a distance feature", inputs.landmarkFile);
  arguments.Repeated("--landmark",
                     "X,Y,Z",
                     "One such point, in LPS millimetres; may be repeated",
                     [&inputs](const std::string & text) { inputs.landmarks.push_back(ParseLandmark(text)); });
}

void
DeclareLabelling(Arguments & arguments, JobInputs & inputs)
{
  arguments.Option("--training", "LABELS", "Scribbles or a full label map, with two classes or more", inputs.training);
  arguments.Option("--regions", "LABELS", "Supervoxels, which k-means clusters in place of voxels", inputs.regions);
  arguments.Repeated("--prior-images",
                     "FILE,...",
                     "The prior of each class, in rising label order",
                     [&inputs](const std::string & text) {
                       // A path may itself hold a comma.
                       if (std::error_code code; std::filesystem::exists(text, code))
                       {
                         inputs.priorImages.push_back(text);
                       }
                       else
                       {
                         AddEntries(text, "--prior-images", inputs.priorImages);
                       }
                     });
  arguments.Option("--colors", "FILE", "Names and colours of the classes: a Slicer colour table", inputs.colourTable);
}

void
DeclareResources(Arguments & arguments, Resources & resources)
{
  arguments.Option("--threads",
                   "N",
                   "Default: one for each core. The labels do not depend on it",
                   [&resources](const std::string & text) {
                     const std::int64_t threads = ParseInteger(text, "option --threads");
                     if (threads < 1 || threads > 1024)
                     {
                       throw UsageError("--threads must be from 1 to 1024.");
                     }
                     resources.threads = static_cast<int>(threads);
                   });
  arguments.Option("--memory",
                   "SIZE",
                   "The most memory to use, such as 512M; larger images stream",
                   [&resources](const std::string & text) { resources.memory = ParseMemory(text); });
}

void
DeclareVerbosity(Arguments & arguments, Verbosity & verbosity)
{
  arguments.Flag("-q,--quiet", "Print only errors", verbosity.quiet);
  arguments.Flag("--json", "Print one JSON object in place of the table", verbosity.json);
}
} // namespace voxclass
