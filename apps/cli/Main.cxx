#include "cli/Command.h"
#include "cli/Terminal.h"
#include "io/AtomicFile.h"
#include "job/Failure.h"
#include "voxclass/Error.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace voxclass
{
namespace
{

/** A script whose variable is unset must not quietly run without the mask or the labels that it meant. */
void
RefuseEmpty(const std::string & flags, const std::string & text)
{
  if (text.empty())
  {
    throw UsageError(flags, " has an empty value; give one, or leave the option out.");
  }
}

int
Run(int argc, char ** argv)
{
  CLI::App app("Statistical segmentation of medical images. Research software, not a medical device.", "voxclass");
  app.set_version_flag("--version", "voxclass " VOXCLASS_VERSION, "Print the version");
  app.set_help_flag("-h,--help", "Print this help");
  app.require_subcommand(0, 1);
  app.get_formatter()->enable_footer_formatting(false);
  app.get_formatter()->column_width(36);
  app.get_formatter()->right_column_width(64);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer("Examples:\n"
             "  voxclass segment t1.nii.gz -o labels.nii.gz\n"
             "  voxclass segment --help");

  std::sort(Commands().begin(), Commands().end(), [](const auto & a, const auto & b) { return a.rank < b.rank; });
  std::map<std::string, std::unique_ptr<Command>> commands;
  for (const CommandEntry & entry : Commands())
  {
    Arguments arguments(*app.add_subcommand(entry.name, entry.summary)->group("COMMANDS"));
    (commands[entry.name] = entry.make())->Declare(arguments);
  }

  try
  {
    app.parse(argc, argv);
  }
  catch (const CLI::Success & request)
  {
    return app.exit(request);
  }
  catch (const CLI::ParseError & error)
  {
    const auto chosen = app.get_subcommands();
    throw UsageError(error.what(), "; see voxclass ", chosen.empty() ? "" : chosen[0]->get_name() + " ", "--help.");
  }
  if (app.get_subcommands().empty())
  {
    std::cerr << app.help();
    return WrongUsage;
  }

  const std::string commandLine = CommandLine("voxclass", { argv + 1, argv + argc });
  const int status = commands.at(app.get_subcommands()[0]->get_name())->Run(commandLine);
  if (!std::cout.flush())
  {
    throw Error("Cannot write to standard output.");
  }
  return status;
}

} // namespace

std::vector<CommandEntry> &
Commands()
{
  static std::vector<CommandEntry> commands;
  return commands;
}

void
Arguments::Group(const std::string & heading)
{
  m_Group = heading;
  std::transform(m_Group.begin(), m_Group.end(), m_Group.begin(), ::toupper);
}

void
Arguments::Positional(const std::string & name, const std::string & help, std::string & value)
{
  m_App.add_option(name, value, help)->required()->type_name("");
}

void
Arguments::Positional(const std::string & name, const std::string & help, std::vector<std::string> & values)
{
  m_App.add_option(name, values, help)->required()->type_name("");
}

void
Arguments::Required(const std::string & flags, const std::string & form, const std::string & help, std::string & value)
{
  Option(flags, form, help, value);
  m_App.get_options().back()->required()->option_text(form + " (required)");
}

void
Arguments::Option(const std::string & flags, const std::string & form, const std::string & help, std::string & value)
{
  Option(flags, form, help, [&value](const std::string & text) { value = text; });
}

void
Arguments::Option(const std::string & flags, const std::string & form, const std::string & help, const Setter & set)
{
  const auto hear = [flags, set](const CLI::results_t & texts) {
    for (const std::string & text : texts)
    {
      RefuseEmpty(flags, text);
      set(text);
    }
    return true;
  };
  m_App.add_option(flags, CLI::callback_t(hear), help)->option_text(form)->group(m_Group);
}

void
Arguments::Repeated(const std::string & flags, const std::string & form, const std::string & help, const Setter & add)
{
  Option(flags, form, help, add);
  m_App.get_options().back()->take_all();
}

void
Arguments::Flag(const std::string & flags, const std::string & help, bool & value)
{
  m_App.add_flag(flags, value, help)->option_text(" ")->group(m_Group);
}

void
Arguments::Exclusive(const std::string & flag, const std::string & other)
{
  m_App.get_option(flag)->excludes(other);
}

void
Arguments::Examples(const std::string & text)
{
  m_App.footer("Examples:\n" + text);
}
} // namespace voxclass

int
main(int argc, char ** argv)
{
  // A file-size limit then fails a write as a full disk does, and the temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  voxclass::RemoveTemporaryFilesOnSignals();
  try
  {
    return voxclass::Run(argc, argv);
  }
  catch (const std::exception & error)
  {
    std::cerr << "voxclass: " << voxclass::Printable(voxclass::DescribeFailure(error)) << '\n';
    return voxclass::ExitStatus(error);
  }
}
