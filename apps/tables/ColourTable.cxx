#include "tables/ColourTable.h"

#include "tables/CsvReader.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
using Styles = std::map<Label, ClassStyle>;

/** Value, name, red, green, blue. */
using Entry = std::array<std::string, 5>;

void
Add(const Entry & entry, const std::string & place, Styles & styles)
{
  const auto value = ToNumber(entry[0]);
  if (!value || *value != std::floor(*value) || std::abs(*value) > 1e15 || entry[0].find(',') != std::string::npos)
  {
    throw Error(place, ": the label value ", Quoted(entry[0]), " is not a whole number; correct it.");
  }
  if (!IsUtf8(entry[1]))
  {
    throw Error(place, ": the name is not UTF-8; save the table as UTF-8.");
  }
  ClassStyle style{ entry[1], std::nullopt };
  if (!(entry[2] + entry[3] + entry[4]).empty())
  {
    style.colour.emplace();
    for (int part = 0; part < 3; ++part)
    {
      const auto level = ToNumber(entry[2 + part]);
      if (!level || *level < 0 || *level > 255)
      {
        throw Error(
          place, ": the colour part ", Quoted(entry[2 + part]), " is not a number from 0 to 255; correct it.");
      }
      (*style.colour)[part] = *level / 255;
    }
  }
  const auto & kept = styles.emplace(static_cast<Label>(*value), style).first->second;
  if (kept.name != style.name || kept.colour != style.colour)
  {
    throw Error(place, ": the label value ", entry[0], " is listed twice; remove one entry.");
  }
}

/** The position in an Entry of the CSV column with this keyword, or -1. */
int
FieldOf(const std::string & keyword)
{
  static const std::map<std::string, int> fields{
    { "labelvalue", 0 }, { "name", 1 }, { "colorr", 2 }, { "colorg", 3 }, { "colorb", 4 }
  };
  const auto found = fields.find(keyword);
  return found == fields.end() ? -1 : found->second;
}

Styles
ParseCsv(CsvTable & table, const std::string & origin)
{
  Styles styles;
  while (const auto row = table.rows.Next())
  {
    const std::string place = Text(origin, ", line ", row->line);
    if (row->cells == table.header.cells || row->IsComment())
    {
      continue;
    }
    if (row->cells.size() > table.header.cells.size())
    {
      throw Error(place, " has more cells than the header; put a name that holds the separator in quotes.");
    }
    Entry entry;
    for (std::size_t column = 0; column < row->cells.size(); ++column)
    {
      if (const int field = FieldOf(Keyword(table.header.cells[column])); field >= 0)
      {
        entry[field] = row->cells[column];
      }
    }
    Add(entry, place, styles);
  }
  return styles;
}

Styles
ParseLines(std::string_view text, const std::string & origin)
{
  Styles styles;
  CsvReader lines(text, CsvReader::NoSeparator, origin);
  while (const auto line = lines.NextLine())
  {
    std::istringstream stream(std::string(Trimmed(line->substr(0, 4096))));
    std::vector<std::string> words;
    for (std::string word; stream >> word && word[0] != '#';)
    {
      words.push_back(word);
    }
    if (words.empty() || (styles.empty() && !ToNumber(words[0])))
    {
      continue;
    }
    const std::string place = Text(origin, ", line ", lines.GetLine() - 1);
    if (words.size() < 6)
    {
      throw Error(place, " is not \"value name R G B A\"; correct it, or give a Slicer colour table.");
    }
    const auto colour = words.end() - 4;
    std::string name = words[1];
    std::for_each(words.begin() + 2, colour, [&](const std::string & word) { name += ' ' + word; });
    std::replace(name.begin(), name.end(), '_', ' ');
    if (name.size() > 2 && (name.front() == '\'' || name.front() == '"') && name.back() == name.front())
    {
      name = name.substr(1, name.size() - 2);
    }
    Add({ words[0], name, colour[0], colour[1], colour[2] }, place, styles);
  }
  return styles;
}
} // namespace

Styles
ParseColourTable(std::string_view text, const std::string & origin)
{
  auto table = FindTable(text, origin, [](const std::string & keyword) { return FieldOf(keyword) >= 0; });
  const bool isCsv = table && std::any_of(table->header.cells.begin(),
                                          table->header.cells.end(),
                                          [](const std::string & name) { return FieldOf(Keyword(name)) == 0; });
  Styles styles = isCsv ? ParseCsv(*table, origin) : ParseLines(text, origin);
  if (styles.empty())
  {
    throw Error(origin,
                " lists no colours; give lines of \"value name R G B A\", or CSV with the columns LabelValue, Name, "
                "Color_R, Color_G and Color_B.");
  }
  return styles;
}

Styles
ReadColourTable(const std::string & path)
{
  return ParseColourTable(ReadTextFile(path), path);
}
} // namespace voxclass
