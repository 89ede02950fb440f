#ifndef voxclass_cli_JobOptions_h
#define voxclass_cli_JobOptions_h

#include "cli/Command.h"
#include "job/Job.h"

namespace voxclass
{
/** Every option of RecipeOptions(). `given`, if there is one, collects the name and text of those that were used. */
void
DeclareRecipe(Arguments & arguments, Recipe & recipe, std::map<std::string, std::string> * given = nullptr);

/** --adapt, and --model, which excludes the options of a recipe. Call it after DeclareRecipe(). */
void
DeclareModel(Arguments & arguments, Job & job);

/** --mask, --series, --landmarks and --landmark: what computing features needs. */
void
DeclareSubject(Arguments & arguments, JobInputs & inputs);

/** --training, --regions, --prior-images and --colors. */
void
DeclareLabelling(Arguments & arguments, JobInputs & inputs);

/** --threads and --memory. */
void
DeclareResources(Arguments & arguments, Resources & resources);

struct Verbosity
{
  bool quiet = false;
  bool json = false;
};

/** --quiet and --json. */
void
DeclareVerbosity(Arguments & arguments, Verbosity & verbosity);
} // namespace voxclass

#endif
