#include "cli/Terminal.h"

#include "voxclass/Error.h"

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <iostream>

namespace voxclass
{
namespace
{
std::size_t
Width(const std::string & text)
{
  return std::count_if(text.begin(), text.end(), [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}
} // namespace

ProgressBar::ProgressBar(bool quiet)
  : m_Enabled(!quiet && isatty(STDERR_FILENO) != 0)
{}

ProgressBar::ProgressBar(bool quiet, Resources & resources)
  : ProgressBar(quiet)
{
  resources.progress = [this](double share, const std::string & stage) { Show(share, stage); };
}

ProgressBar::~ProgressBar()
{
  Clear();
}

void
ProgressBar::Show(double share, const std::string & text)
{
  if (!m_Enabled)
  {
    return;
  }
  constexpr int cells = 24;
  constexpr std::size_t longestText = 46; // A line that wraps at 80 columns cannot be redrawn.
  const int percent = static_cast<int>(100 * std::clamp(share, 0.0, 1.0));
  const int full = percent * cells / 100;
  std::string line = Text('[',
                          std::string(full, '#'),
                          std::string(cells - full, '.'),
                          "] ",
                          std::setw(3),
                          percent,
                          "% ",
                          Printable(text.substr(0, longestText)));
  if (line != m_Line)
  {
    std::cerr << '\r' + line + "\033[K";
    m_Line = std::move(line);
  }
}

void
ProgressBar::Clear()
{
  if (!m_Line.empty())
  {
    std::cerr << "\r\033[K";
    m_Line.clear();
  }
}

std::string
FormatTable(const std::vector<std::vector<std::string>> & rows, const std::string & alignment)
{
  std::vector<std::size_t> widths(alignment.size());
  for (const auto & row : rows)
  {
    for (std::size_t column = 0; column < row.size(); ++column)
    {
      widths.at(column) = std::max(widths.at(column), Width(row[column]));
    }
  }
  std::string table;
  for (const auto & row : rows)
  {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
    {
      const std::string gap(widths[column] - Width(row[column]), ' ');
      line += alignment[column] == 'r' ? gap + row[column] : row[column] + gap;
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    table += Printable(line) + '\n';
  }
  return table;
}

std::string
Fixed(double value, int decimals)
{
  return Text(std::fixed, std::setprecision(decimals), value);
}
} // namespace voxclass
