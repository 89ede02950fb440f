#ifndef voxclass_cli_Command_h
#define voxclass_cli_Command_h

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI
{
class App;
}

namespace voxclass
{
/** Declares the arguments of one command. It keeps CLI11, which is slow to compile, in one file. */
class Arguments
{
public:
  using Setter = std::function<void(const std::string &)>;

  explicit Arguments(CLI::App & app)
    : m_App(app)
  {}

  /** The heading in --help of the options declared from now on. */
  void
  Group(const std::string & heading);

  /** Required, and given without a flag. */
  void
  Positional(const std::string & name, const std::string & help, std::string & value);
  void
  Positional(const std::string & name, const std::string & help, std::vector<std::string> & values);

  /** `flags` is such as "-o,--output", and `form` such as "FILE". A setter throws UsageError for bad text. */
  void
  Required(const std::string & flags, const std::string & form, const std::string & help, std::string & value);
  void
  Option(const std::string & flags, const std::string & form, const std::string & help, std::string & value);
  void
  Option(const std::string & flags, const std::string & form, const std::string & help, const Setter & set);

  /** May be given several times; `add` hears each. */
  void
  Repeated(const std::string & flags, const std::string & form, const std::string & help, const Setter & add);

  void
  Flag(const std::string & flags, const std::string & help, bool & value);

  /** Refuses the two options, both declared already, together. */
  void
  Exclusive(const std::string & flag, const std::string & other);

  /** Lines that end the help. */
  void
  Examples(const std::string & text);

private:
  CLI::App & m_App;
  std::string m_Group = "OPTIONS";
};

/** A command of the program. It reports failure by throwing: UsageError is exit status 2, anything else 1. */
class Command
{
public:
  virtual ~Command() = default;

  virtual void
  Declare(Arguments & arguments) = 0;

  /** Returns the exit status. `commandLine` is the program's name and arguments, quoted for a shell. */
  virtual int
  Run(const std::string & commandLine) = 0;
};

struct CommandEntry
{
  /** Its place in the list of --help. */
  int rank;
  const char * name;
  const char * summary;
  std::unique_ptr<Command> (*make)();
};

std::vector<CommandEntry> &
Commands();

/** One of these at namespace scope, in the command's own file, adds it to the program. */
template <typename TCommand>
struct Registration
{
  Registration(int rank, const char * name, const char * summary)
  {
    Commands().push_back(
      { rank, name, summary, []() -> std::unique_ptr<Command> { return std::make_unique<TCommand>(); } });
  }
};
} // namespace voxclass

#endif
