#include "batch/Workers.h"

#include "job/Failure.h"
#include "voxclass/Error.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#  include <sys/prctl.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>
#include <utility>
#include <vector>

namespace voxclass::batch
{
namespace
{
using Task = std::function<std::string(std::size_t, int)>;

/** A request carries a task's index and threads; a reply, the length of the text that follows and whether it failed. */
struct Message
{
  std::size_t number;
  std::size_t detail;
};

template <typename TByte, typename TTransfer>
bool
TransferAll(TByte * bytes, std::size_t size, const TTransfer & transfer)
{
  while (size > 0)
  {
    const ssize_t count = transfer(bytes, size);
    if (count < 0 && errno == EINTR)
    {
      continue;
    }
    if (count <= 0)
    {
      return false;
    }
    bytes += count;
    size -= count;
  }
  return true;
}

bool
Send(int socket, const void * data, std::size_t size)
{
  return TransferAll(static_cast<const char *>(data), size, [=](const char * at, std::size_t left) {
    return send(socket, at, left, MSG_NOSIGNAL);
  });
}

bool
Receive(int socket, void * data, std::size_t size)
{
  return TransferAll(
    static_cast<char *>(data), size, [=](char * at, std::size_t left) { return recv(socket, at, left, 0); });
}

TaskEnd
Attempt(const Task & task, const Message & request)
{
  try
  {
    return { task(request.number, static_cast<int>(request.detail)), false };
  }
  catch (const std::exception & error)
  {
    return { DescribeFailure(error), true };
  }
}

/** noexcept: nothing may unwind into the copy of the parent's stack. */
[[noreturn]] void
Serve(int socket, const Task & task, unsigned seconds) noexcept
{
#ifdef __linux__
  // Not SIGKILL, which would leave the temporary files behind.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  for (Message request{}; Receive(socket, &request, sizeof request);)
  {
    alarm(seconds);
    const TaskEnd outcome = Attempt(task, request);
    alarm(0);
    const Message reply{ outcome.text.size(), outcome.failed };
    Send(socket, &reply, sizeof reply);
    Send(socket, outcome.text.data(), outcome.text.size());
  }
  _exit(0);
}

std::string
DescribeEnd(int status)
{
  if (!WIFSIGNALED(status))
  {
    return Text("Its process ended early with status ", WEXITSTATUS(status), "; check whether the input is damaged.");
  }
  if (WTERMSIG(status) == SIGALRM)
  {
    return "It took longer than --timeout allows; check the input, or allow more time.";
  }
  if (WTERMSIG(status) == SIGKILL)
  {
    return "Its process was killed, perhaps for lack of memory; run again, with fewer --jobs or with --memory.";
  }
  return Text("Its process crashed (", strsignal(WTERMSIG(status)), "); check whether the input is damaged.");
}

class Worker
{
public:
  Worker(const Task & task, unsigned seconds, const std::list<Worker> & others)
  {
    int ends[2] = { -1, -1 };
    m_Process = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (m_Process < 0)
    {
      throw Error("Cannot start a worker process: ", std::strerror(errno), "; lower --jobs.");
    }
    if (m_Process == 0)
    {
      close(ends[0]);
      for (const Worker & other : others)
      {
        close(other.m_Socket);
      }
      Serve(ends[1], task, seconds);
    }
    close(ends[1]);
    m_Socket = ends[0];
  }

  ~Worker()
  {
    close(m_Socket);
    if (m_Process > 0)
    {
      kill(m_Process, SIGKILL);
      this->Wait();
    }
  }

  Worker(const Worker &) = delete;
  Worker &
  operator=(const Worker &) = delete;

  void
  Start(std::size_t index, int threads)
  {
    m_Index = index;
    const Message request{ index, static_cast<std::size_t>(threads) };
    Send(m_Socket, &request, sizeof request);
  }

  TaskEnd
  Collect()
  {
    if (Message reply{}; Receive(m_Socket, &reply, sizeof reply))
    {
      TaskEnd outcome{ std::string(reply.number, '\0'), reply.detail != 0 };
      if (Receive(m_Socket, outcome.text.data(), reply.number))
      {
        return outcome;
      }
    }
    return { DescribeEnd(this->Wait()), true };
  }

  int
  Socket() const
  {
    return m_Socket;
  }
  std::size_t
  Index() const
  {
    return m_Index;
  }

private:
  int
  Wait()
  {
    int status = 0;
    while (waitpid(m_Process, &status, 0) < 0 && errno == EINTR)
    {
    }
    m_Process = 0;
    return status;
  }

  pid_t m_Process = 0;
  int m_Socket = -1;
  std::size_t m_Index = 0;
};
} // namespace

void
RunInWorkers(std::size_t count,
             const WorkerLimits & limits,
             const Task & task,
             const std::function<void(std::size_t, const TaskEnd &)> & finished)
{
  std::list<Worker> workers;
  std::size_t next = 0;
  const auto start = [&](Worker & worker) {
    // The last tasks get the threads that the others are about to leave idle.
    const int sharing = static_cast<int>(std::min<std::size_t>(limits.processes, count - next));
    worker.Start(next++, (limits.threads + sharing - 1) / sharing);
  };
  while (next < count || !workers.empty())
  {
    while (next < count && workers.size() < limits.processes)
    {
      start(workers.emplace_back(task, limits.seconds, workers));
    }

    std::vector<pollfd> sockets;
    sockets.reserve(workers.size());
    for (const Worker & worker : workers)
    {
      sockets.push_back({ worker.Socket(), POLLIN, 0 });
    }
    if (poll(sockets.data(), sockets.size(), -1) < 0 && errno != EINTR)
    {
      throw Error("Cannot wait for the worker processes: ", std::strerror(errno), ".");
    }

    auto following = workers.begin();
    for (const pollfd & socket : sockets)
    {
      const auto worker = following++;
      if (socket.revents == 0)
      {
        continue;
      }
      const std::size_t index = worker->Index();
      const TaskEnd outcome = worker->Collect();
      // A decoder that failed may have damaged its heap, so that process gets no other case.
      if (outcome.failed || next == count)
      {
        workers.erase(worker);
      }
      else
      {
        start(*worker);
      }
      finished(index, outcome);
    }
  }
}
} // namespace voxclass::batch
