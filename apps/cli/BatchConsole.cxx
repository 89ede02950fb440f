#include "cli/BatchConsole.h"

#include "cli/Json.h"
#include "cli/Summary.h"
#include "voxclass/Error.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace voxclass
{
namespace
{

std::string
Duration(double seconds)
{
  if (seconds < 100)
  {
    return Text(std::ceil(seconds), " s");
  }
  return seconds < 6000 ? Fixed(seconds / 60, 0) + " min" : Fixed(seconds / 3600, 1) + " h";
}

bool
IsToDo(const batch::Plan & plan, std::size_t index)
{
  return std::binary_search(plan.toDo.begin(), plan.toDo.end(), index);
}

void
PrintSkippedAndNotes(const batch::Plan & plan, std::size_t most)
{
  for (std::size_t index = 0; index < std::min(most, plan.skipped.size()); ++index)
  {
    std::cout << Printable(Text("Skipped ", plan.skipped[index].source, ": ", plan.skipped[index].skipped, '\n'));
  }
  if (plan.skipped.size() > most)
  {
    std::cout << "Skipped " << plan.skipped.size() - most << " more, which skipped.csv lists\n";
  }
  std::cout << DescribeNotes(plan.notes);
}

void
PrintWithSkippedAndNotes(Json json, const batch::Plan & plan)
{
  json["skipped"] = Json::array();
  for (const batch::Case & item : plan.skipped)
  {
    json["skipped"].push_back({ { "input", item.source }, { "reason", item.skipped } });
  }
  json["notes"] = plan.notes;
  PrintJson(json);
}

} // namespace

BatchConsole::BatchConsole(const batch::BatchOptions & options, const Verbosity & verbosity)
  : m_Options(options)
  , m_Verbosity(verbosity)
  , m_Bar(verbosity.quiet)
{}

void
BatchConsole::ShowStep(double share, const std::string & text)
{
  m_Bar.Show(share, text);
}

void
BatchConsole::Start(const batch::Plan & plan)
{
  m_Start = std::chrono::steady_clock::now();
  m_Total = plan.toDo.size();
  m_Bar.Show(0, Text("0/", m_Total, " cases"));
}

void
BatchConsole::Show(const batch::CaseEnd & end)
{
  for (const auto step : { &Seconds::read, &Seconds::compute, &Seconds::write })
  {
    m_Seconds.*step += end.record.seconds.*step;
  }
  if (end.record.status != batch::Status::Done)
  {
    m_Failures[end.item.name] = end.record.error;
    m_Bar.Clear();
    std::cerr << Printable(Text("voxclass: ", end.item.name, " failed: ", end.record.error, '\n'));
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - m_Start;
  const std::string state =
    Text(end.count, '/', m_Total, " cases, ", Duration(spent.count() * std::max(0.0, 1 / end.share - 1)), " left");
  m_Bar.Show(end.share, state);
  // A log, such as a cluster's, gets lines in place of the bar.
  if (!m_Verbosity.quiet && !m_Verbosity.json && isatty(STDERR_FILENO) == 0)
  {
    std::cout << Printable(Text(state, ": ", end.item.name, ' ', ToString(end.record.status))) << '\n' << std::flush;
  }
}

void
BatchConsole::PrintDryRun(const batch::Plan & plan)
{
  m_Bar.Clear();
  Json cases = Json::array();
  std::vector<std::vector<std::string>> rows{ { "Case", "Input", "Action" } };
  for (const std::size_t index : plan.share)
  {
    const batch::Case & item = plan.cases[index];
    const std::string action = !item.fault.empty() ? "fail" : IsToDo(plan, index) ? "segment" : "keep";
    cases.push_back({ { "name", item.name }, { "input", item.source }, { "action", action }, { "error", item.fault } });
    rows.push_back({ item.name, item.source, item.fault.empty() ? action : action + ": " + item.fault });
  }
  if (m_Verbosity.json)
  {
    PrintWithSkippedAndNotes({ { "cases", cases } }, plan);
    return;
  }
  std::cout << FormatTable(rows, "lll");
  PrintSkippedAndNotes(plan, plan.skipped.size());
  std::cout << plan.toDo.size() << " to do, " << plan.share.size() - plan.toDo.size() << " up to date, "
            << plan.skipped.size() << " skipped. Nothing was written.\n";
}

void
BatchConsole::PrintResult(const batch::Plan & plan, const batch::BatchFolder & folder)
{
  m_Bar.Clear();
  if (m_Verbosity.json)
  {
    this->PrintJSON(plan, folder);
  }
  if (m_Verbosity.json || m_Verbosity.quiet)
  {
    return;
  }
  constexpr std::size_t mostSkippedShown = 20;
  PrintSkippedAndNotes(plan, mostSkippedShown);
  std::cout << plan.toDo.size() - m_Failures.size() << " segmented, " << plan.share.size() - plan.toDo.size()
            << " up to date, " << m_Failures.size() << " failed, " << plan.skipped.size() << " skipped. See "
            << Printable(folder.PathOf(m_Options.extras.report ? "index.html" : "summary.csv")) << '\n';
}

void
BatchConsole::PrintJSON(const batch::Plan & plan, const batch::BatchFolder & folder) const
{
  Json cases = Json::array();
  std::map<std::pair<int, Label>, ClassVolume> totals;
  for (const std::size_t index : plan.share)
  {
    const batch::Case & item = plan.cases[index];
    const batch::Record record = folder.Current(item);
    Json classes = Json::array();
    for (const ClassVolume & entry : record.classes)
    {
      classes.push_back(ClassToJson(entry, record.dimension));
      ClassVolume & total =
        totals.try_emplace({ record.dimension, entry.label }, ClassVolume{ entry.label, entry.name }).first->second;
      total.voxels += entry.voxels;
      total.size += entry.size;
    }
    const auto failure = m_Failures.find(item.name);
    const bool failed = failure != m_Failures.end();
    cases.push_back({ { "name", item.name },
                      { "status", failed ? "failed" : "done" },
                      { "error", failed ? failure->second : "" },
                      { "classes", classes } });
  }
  Json classes = Json::array();
  for (const auto & [key, total] : totals)
  {
    classes.push_back(ClassToJson(total, key.first));
  }
  PrintWithSkippedAndNotes({ { "segmented", plan.toDo.size() - m_Failures.size() },
                             { "up_to_date", plan.share.size() - plan.toDo.size() },
                             { "failed", m_Failures.size() },
                             { "classes", classes },
                             { "seconds", SecondsToJson(m_Seconds) },
                             { "cases", cases } },
                           plan);
}
} // namespace voxclass
