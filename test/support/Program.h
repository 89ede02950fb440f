#ifndef voxclass_test_Program_h
#define voxclass_test_Program_h

#include "support/Scratch.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <functional>
#include <thread>

struct Outcome
{
  /** The exit status, or 128 plus the signal that ended it. */
  int status = 0;
  std::string out;
  std::string err;

  /** At least the memory of the test when it started the program. */
  std::int64_t peakBytes = 0;
};

/** A running program. `arguments` starts with its path; `environment` holds further "NAME=value" entries. */
class Program
{
public:
  explicit Program(std::vector<std::string> arguments, std::vector<std::string> environment = {})
  {
    const std::vector<char *> argv = Pointers(arguments);
    for (char ** entry = environ; *entry != nullptr; ++entry)
    {
      const std::string inherited = *entry;
      const std::string name = inherited.substr(0, inherited.find('=') + 1);
      if (std::none_of(
            environment.begin(), environment.end(), [&](const auto & own) { return own.rfind(name, 0) == 0; }))
      {
        environment.push_back(inherited);
      }
    }
    const std::vector<char *> envp = Pointers(environment);
    const std::string out = m_Streams.Write("out", "");
    const std::string err = m_Streams.Write("err", "");
    m_Id = fork();
    if (m_Id == 0)
    {
      dup2(open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
      dup2(open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
      execve(argv[0], argv.data(), envp.data());
      _exit(127);
    }
    if (m_Id < 0)
    {
      throw std::runtime_error("Cannot start " + arguments[0]);
    }
  }
  ~Program()
  {
    if (m_Id > 0)
    {
      Signal(SIGKILL);
      waitpid(m_Id, nullptr, 0);
    }
  }

  void
  Signal(int number) const
  {
    if (m_Id > 0)
    {
      kill(m_Id, number);
    }
  }

  Outcome
  Wait()
  {
    int status = 0;
    rusage usage{};
    wait4(m_Id, &status, 0, &usage);
    m_Id = 0;
    return { WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
             m_Streams.Read("out"),
             m_Streams.Read("err"),
             std::int64_t{ usage.ru_maxrss } * 1024 };
  }

private:
  static std::vector<char *>
  Pointers(std::vector<std::string> & texts)
  {
    std::vector<char *> pointers(texts.size() + 1);
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string & text) { return text.data(); });
    return pointers;
  }

  Scratch m_Streams;
  pid_t m_Id = 0;
};

/** Runs a program to its end. */
inline Outcome
RunProgram(std::vector<std::string> arguments, std::vector<std::string> environment = {})
{
  return Program(std::move(arguments), std::move(environment)).Wait();
}

/** Whether `holds` came true. The deadline only keeps a broken program from hanging its test. */
inline bool
WaitUntil(const std::function<bool()> & holds, std::chrono::milliseconds pause = std::chrono::milliseconds(1))
{
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (!holds())
  {
    if (std::chrono::steady_clock::now() > deadline)
    {
      return false;
    }
    std::this_thread::sleep_for(pause);
  }
  return true;
}

#endif
