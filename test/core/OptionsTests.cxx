#include "Subjects.h"

using namespace subjects;

TEST(Options, AcceptAnyCaseAndNameWhatIsWrong)
{
  EXPECT_EQ(voxclass::ToString(RecipeOf({ { "features", " Intensity, GRADIENT : 1.50," } }).features),
            "intensity,gradient:1.5");
  for (const auto & [name, value] : Options{ { "features", "gradient" },
                                             { "features", "gradient:0" },
                                             { "features", "edges:1" },
                                             { "metric", "minkowski" },
                                             { "metric", "minkowski:0.5" },
                                             { "classes", "1" },
                                             { "classes", "2.5" },
                                             { "neighbors", "0" },
                                             { "bandwidth", "-1" },
                                             { "bandwidth", "nan" },
                                             { "priors", "1,0" },
                                             { "weights", "1,x" },
                                             { "colour", "red" } })
  {
    EXPECT_THROW(voxclass::Validate(RecipeOf({ { name, value } })), voxclass::UsageError) << name << ' ' << value;
  }
}
