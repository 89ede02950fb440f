#include "slicer/Request.h"

#include "tables/Text.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass::slicer
{
namespace
{

constexpr const char * DefaultPower = "3";

/** A place for the text of every flag. */
struct Fields
{
  Fields()
  {
    for (const RecipeOption & option : RecipeOptions())
    {
      values[option.name] = &recipe[option.name];
    }
  }

  Request request;
  JobInputs & inputs = request.job.inputs;
  JobOutputs & outputs = request.job.outputs;
  std::map<std::string, std::string> recipe;
  std::array<std::string, 3> channels;
  std::string priorImages;
  std::string adapt = "auto";
  std::string power = DefaultPower;

  std::map<std::string, bool> switches{ { "chooseClasses", false }, { "keepPadding", false } };
  std::map<std::string, std::string *> values{ { "returnparameterfile", &request.returnFile },
                                               { "image2", &channels[0] },
                                               { "image3", &channels[1] },
                                               { "image4", &channels[2] },
                                               { "training", &inputs.training },
                                               { "colors", &inputs.colourTable },
                                               { "mask", &inputs.mask },
                                               { "landmarks", &inputs.landmarkFile },
                                               { "priorImages", &priorImages },
                                               { "regions", &inputs.regions },
                                               { "model", &request.job.modelFile },
                                               { "adapt", &adapt },
                                               { "confidence", &outputs.confidence },
                                               { "stats", &outputs.stats },
                                               { "report", &outputs.report },
                                               { "saveModel", &outputs.model },
                                               { "power", &power } };
};

/** Returns the arguments that have no flag. */
std::vector<std::string>
Fill(Fields & fields, const std::vector<std::string> & arguments)
{
  std::vector<std::string> positionals;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument)
  {
    if (argument->rfind("--", 0) != 0)
    {
      positionals.push_back(*argument);
      continue;
    }
    const std::string flag = argument->substr(2);
    if (fields.switches.count(flag) > 0)
    {
      fields.switches[flag] = true;
    }
    else if (fields.values.count(flag) == 0)
    {
      throw UsageError("There is no option ", Quoted(*argument), "; --xml lists those there are.");
    }
    else if (++argument == arguments.end())
    {
      throw UsageError("The option --", flag, " needs a value.");
    }
    else
    {
      *fields.values[flag] = *argument;
    }
  }
  return positionals;
}

Recipe
RecipeOf(Fields & fields)
{
  std::string & classes = fields.recipe["classes"];
  classes = fields.switches["chooseClasses"] ? "auto" : (classes == Text(DefaultClasses) ? "" : classes);
  fields.recipe["metric"] += fields.recipe["metric"] == "minkowski" ? ":" + fields.power : "";
  Recipe recipe;
  for (const auto & [name, text] : fields.recipe)
  {
    if (!Trimmed(text).empty())
    {
      SetOption(recipe, name, text);
    }
  }
  return recipe;
}
} // namespace

Request
ParseRequest(const std::vector<std::string> & arguments)
{
  Fields fields;
  const std::vector<std::string> positionals = Fill(fields, arguments);
  if (positionals.size() != 2)
  {
    throw UsageError("Give the options, then one input volume and one output.");
  }
  JobInputs & inputs = fields.inputs;
  inputs.images = { positionals[0] };
  std::copy_if(fields.channels.begin(),
               fields.channels.end(),
               std::back_inserter(inputs.images),
               [](const std::string & path) { return !path.empty(); });
  inputs.priorImages.assign(fields.priorImages.empty() ? 0 : 1, fields.priorImages);
  inputs.mask = inputs.mask == "auto" && fields.switches["keepPadding"] ? "none" : inputs.mask;
  fields.outputs.labels = positionals[1];
  fields.outputs.labelsAsSegmentation = true;
  fields.outputs.mayReplaceInputs = true;
  fields.request.job.recipe = RecipeOf(fields);
  fields.request.job.adaptation = ParseAdaptation(fields.adapt);
  return fields.request;
}

std::vector<std::string>
Flags()
{
  const Fields fields;
  std::vector<std::string> flags;
  const auto name = [](const auto & entry) { return entry.first; };
  std::transform(fields.values.begin(), fields.values.end(), std::back_inserter(flags), name);
  std::transform(fields.switches.begin(), fields.switches.end(), std::back_inserter(flags), name);
  return flags;
}
} // namespace voxclass::slicer
