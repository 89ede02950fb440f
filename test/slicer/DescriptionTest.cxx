#include "Panel.h"
#include "slicer/Request.h"
#include "voxclass/Error.h"

#include <gmock/gmock.h>

using namespace voxclass;

namespace
{
/** Every field that a control can set. */
std::string
Describe(const std::vector<std::string> & arguments)
{
  const Job job = slicer::ParseRequest(arguments).job;
  const JobInputs & in = job.inputs;
  const Recipe & r = job.recipe;
  const auto text = [](const auto &... fields) { return ((testing::PrintToString(fields) + ' ') + ...); };
  return text(in.images,
              in.mask,
              in.training,
              in.regions,
              in.priorImages,
              in.landmarkFile,
              in.colourTable,
              job.modelFile,
              job.adaptation,
              job.outputs.labels,
              job.outputs.confidence,
              job.outputs.stats,
              job.outputs.report,
              job.outputs.model,
              r.method,
              ToString(r.features),
              r.scaling,
              r.weights,
              r.metric,
              r.minkowskiPower,
              r.classes,
              r.restarts,
              r.initialization,
              r.centres,
              r.neighbors,
              r.votes,
              r.bandwidth,
              r.covariance,
              r.priors,
              r.unlabelled,
              r.unlabelledGiven,
              r.samples,
              r.seed,
              r.modality,
              r.bias,
              r.smoothing);
}

std::string
DescribePanel(std::map<std::string, std::string> chosen)
{
  chosen.insert({ { "image", "in.nrrd" }, { "labels", "out.nrrd" } });
  return Describe(SlicerArguments(chosen, "return.params"));
}

TEST(SlicerDescription, HasTheFlagsOfTheParser)
{
  std::vector<std::string> flags{ "returnparameterfile" };
  for (const Control & control : Controls())
  {
    if (!control["longflag"].empty())
    {
      flags.push_back(control["longflag"]);
    }
  }
  EXPECT_THAT(flags, testing::UnorderedElementsAreArray(slicer::Flags()));
}

TEST(SlicerDescription, HasTheDefaultsOfTheParser)
{
  EXPECT_EQ(DescribePanel({}), Describe({ "in.nrrd", "out.nrrd" }));
  EXPECT_EQ(DescribePanel({ { "metric", "minkowski" } }), Describe({ "--metric", "minkowski", "in.nrrd", "out.nrrd" }));
  EXPECT_FALSE(slicer::ParseRequest(SlicerArguments({ { "image", "a" }, { "labels", "b" } }, "c")).job.recipe.classes)
    << "Prior images and starts may decide it.";
}

TEST(SlicerDescription, EveryControlAndEveryChoiceChangesTheJob)
{
  for (const Control & control : Controls())
  {
    if (control["name"] == "summary")
    {
      continue;
    }
    std::vector<std::string> values{ control.tag == "boolean" ? "true"
                                                              : (control["name"] == "features" ? "gradient:2" : "7") };
    for (const std::string & value : control.elements.empty() ? values : control.elements)
    {
      const std::map<std::string, std::string> base{ { "metric",
                                                       control["name"] == "power" ? "minkowski" : "euclidean" } };
      auto changed = base;
      changed[control["name"]] = value;
      EXPECT_EQ(DescribePanel(changed) == DescribePanel(base), value == control["default"])
        << control["name"] << ' ' << value;
    }
  }
}

TEST(SlicerDescription, OffersEveryChoiceOfTheCommandLine)
{
  for (const RecipeOption & option : RecipeOptions())
  {
    const auto control = std::find_if(
      Controls().begin(), Controls().end(), [&](const Control & each) { return each["name"] == option.name; });
    ASSERT_NE(control, Controls().end()) << option.name;
    std::string choices;
    for (const std::string & element : control->elements)
    {
      choices += Text(choices.empty() ? "" : "|", element, element == "minkowski" ? ":P" : "");
    }
    EXPECT_TRUE(choices.empty() || choices == option.values) << choices << " against " << option.values;
  }
}

TEST(SlicerDescription, KeepsSlicersRules)
{
  std::vector<std::string> firstPanel;
  for (const Control & control : Controls())
  {
    EXPECT_THAT(control["name"], testing::MatchesRegex("[_A-Za-z][_A-Za-z0-9]*"));
    EXPECT_TRUE(control["longflag"].empty() || (control["longflag"] == control["name"] && control["index"].empty()));
    EXPECT_TRUE(control.tag != "boolean" || control["default"] == "false");
    if (control.tag == "image" || control.tag == "table" || control.tag == "pointfile" || control.tag == "file")
    {
      EXPECT_THAT(control["channel"], testing::AnyOf("input", "output"));
    }
    if (!control.advanced)
    {
      firstPanel.push_back(control["name"]);
    }
  }
  EXPECT_THAT(firstPanel, testing::ElementsAre("image", "training", "mask", "classes", "labels", "summary", "colors"));
}
} // namespace
