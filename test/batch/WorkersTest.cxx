#include "batch/Workers.h"
#include "voxclass/Error.h"

#include <gmock/gmock.h>
#include <unistd.h>
#include <csignal>
#include <map>
#include <set>

using namespace voxclass;
using namespace voxclass::batch;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Workers, ATaskThatDiesCostsOnlyItself)
{
  const auto task = [](std::size_t index, int) {
    if (index == 1)
    {
      std::raise(SIGTERM);
    }
    if (index == 3)
    {
      throw Error("Refused.");
    }
    if (index == 4)
    {
      _exit(3);
    }
    return std::string(index * 100000, 'x');
  };
  std::map<std::size_t, TaskEnd> ends;
  RunInWorkers(40, { 3, 3, 0 }, task, [&](std::size_t index, const TaskEnd & end) {
    EXPECT_TRUE(ends.emplace(index, end).second);
  });
  ASSERT_EQ(ends.size(), 40);
  const std::map<std::size_t, std::string> causes{ { 1, "crashed" }, { 3, "Refused." }, { 4, "status 3" } };
  for (const auto & [index, end] : ends)
  {
    ASSERT_EQ(end.failed, causes.count(index) > 0) << index;
    if (end.failed)
    {
      EXPECT_THAT(end.text, HasSubstr(causes.at(index)));
    }
    else
    {
      EXPECT_EQ(end.text.size(), index * 100000);
    }
  }
}

TEST(Workers, ATaskThatHangsIsEndedAndTheNextOneStarts)
{
  // Both hang, so that no task has to beat the clock.
  const auto hang = [](std::size_t, int) {
    pause();
    return std::string();
  };
  std::vector<std::string> failures;
  RunInWorkers(
    2, { 1, 1, 1 }, hang, [&](std::size_t, const TaskEnd & end) { failures.push_back(end.failed ? end.text : ""); });
  EXPECT_THAT(failures, ElementsAre(HasSubstr("--timeout"), HasSubstr("--timeout")));
}

TEST(Workers, ProcessesAreReusedAndTheLastTasksGetTheIdleThreads)
{
  std::set<std::string> processes;
  RunInWorkers(
    20,
    { 4, 4, 0 },
    [](std::size_t, int) { return Text(getpid()); },
    [&](std::size_t, const TaskEnd & end) { processes.insert(end.text); });
  EXPECT_EQ(processes.size(), 4);
  std::vector<std::string> threads(6);
  RunInWorkers(
    6,
    { 4, 4, 0 },
    [](std::size_t, int given) { return Text(given); },
    [&](std::size_t index, const TaskEnd & end) { threads[index] = end.text; });
  EXPECT_THAT(threads, ElementsAre("1", "1", "1", "2", "2", "4"));
}
