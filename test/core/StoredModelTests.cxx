// Models that a release wrote must open in every later one. Never write these files anew: add a folder for a new
// version.
#include "support/Matchers.h"
#include "support/Volumes.h"
#include "voxclass/Error.h"
#include "voxclass/Model.h"
#include "voxclass/Phantom.h"
#include "voxclass/Segmenter.h"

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

TEST(StoredModels, OfVersion1KeepWhatTheyKnowOfTheirScan)
{
  const auto model = voxclass::Model::Load(VOXCLASS_CORE_TESTS "/models-v1/mixture-with-likeness.json");
  const voxclass::Phantom head = voxclass::MakePhantom({ { 32, 32, 32 } });
  const auto apply = [&](const voxclass::Volume & image) {
    return voxclass::Segmenter(model, voxclass::SubjectOf(head.grid, { image }, head.mask), {});
  };
  EXPECT_NO_THROW(apply(head.t1));
  EXPECT_THAT([&] { apply(head.t2); }, voxclass::Refuses("contrast"));
}
} // namespace
