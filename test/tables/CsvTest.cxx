#include "tables/CsvReader.h"
#include "tables/CsvWriter.h"
#include "tables/Text.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <random>

using namespace voxclass;

namespace
{
std::string
RandomText(std::mt19937 & random, std::string_view letters)
{
  std::string text(random() % 8, ' ');
  std::generate(text.begin(), text.end(), [&] { return letters[random() % letters.size()]; });
  return text;
}
} // namespace

TEST(CsvWriter, WritesNumbersAsNumbersAndTextAsText)
{
  CsvWriter csv;
  (csv << "=SUM(A1)" << -3 << -0.25 << std::numeric_limits<double>::infinity() << "a, \"b\"" << "-x" << "").EndRow();
  EXPECT_EQ(csv.GetText(), "'=SUM(A1),-3,-0.25,,\"a, \"\"b\"\"\",'-x,\n");
}

TEST(CsvWriter, HarmlessTextSurvivesARoundTrip)
{
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round)
  {
    const char separator = ",;\t"[round % 3];
    const std::vector<std::string> cells{ 'a' + RandomText(random, "b\",;\t\r\n ") + 'z',
                                          RandomText(random, "\","),
                                          "end" };
    CsvWriter csv(separator);
    (csv << cells[0] << cells[1] << cells[2]).EndRow();
    CsvReader reader(csv.GetText(), separator, "text");
    ASSERT_EQ(reader.Next()->cells, cells);
    ASSERT_FALSE(reader.Next());
  }
}

TEST(CsvWriter, NoCellStartsAFormulaUnderAnySeparator)
{
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round)
  {
    CsvWriter csv;
    csv << RandomText(random, "a=+-@\",;\t\r\n") << RandomText(random, "a=+-@\",;\t\r\n");
    // Wherever any spreadsheet might start a cell, with or without its quotes.
    char before = ',';
    for (const char c : csv.GetText())
    {
      ASSERT_FALSE(std::strchr(",;\t\r\n", before) && std::strchr("=+-@", c)) << csv.GetText();
      before = c == '"' ? before : c;
    }
  }
}

TEST(Text, NumbersAreWholeCellsAndFinite)
{
  EXPECT_EQ(ToNumber("+1,5"), 1.5);
  EXPECT_EQ(ToNumber("-2e1"), -20);
  for (const char * text : { "", "nan", "inf", "1e999", "1 mm", "1,000.5", "0x10" })
  {
    EXPECT_FALSE(ToNumber(text)) << text;
  }
}
