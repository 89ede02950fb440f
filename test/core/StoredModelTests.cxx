// Models that a release wrote must open in every later one. Never write these files anew: add a folder for a new
// version.
#include "voxclass/Error.h"
#include "voxclass/Model.h"

#include <gmock/gmock.h>

namespace
{
TEST(StoredModels, OfVersion1StillKnowTheirOwnClasses)
{
  for (const char * method : { "kmeans", "knn", "parzen", "bayes", "mixture", "trees" })
  {
    const auto model = voxclass::Model::Load(voxclass::Text(VOXCLASS_CORE_TESTS, "/models-v1/", method, ".json"));
    EXPECT_EQ(voxclass::Text(model.Info().method), method);
    std::vector<float> means;
    for (const auto & info : model.Info().classes)
    {
      means.insert(means.end(), info.mean.begin(), info.mean.end());
    }
    EXPECT_THAT(model.Classify(means), testing::ElementsAre(0, 1, 2)) << method;
  }
}
} // namespace
