#include "batch/Record.h"

#include <gtest/gtest.h>

using namespace voxclass::batch;

TEST(Record, CutAnywhereIsPending)
{
  Record record;
  record.status = Status::Done;
  record.classes = { { 300, "Grey \"matter\"", std::int64_t{ 1 } << 40, 0.1 + 0.2 } };
  record.files = { "a_labels.nii.gz" };
  const std::string text = record.ToJSON();
  EXPECT_EQ(Record::FromJSON(text).ToJSON(), text);
  for (std::size_t length = 0; length < text.size(); ++length)
  {
    ASSERT_EQ(Record::FromJSON(text.substr(0, length)).status, Status::Pending);
  }
}
