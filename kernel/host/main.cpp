// b17c: opens a pipeline, finds the command, and turns what that throws into an exit code.
#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "b17/pipeline.hpp"
#include "b17/support/descriptor.hpp"
#include "b17/support/files.hpp"
#include "b17/support/termination.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "b17/versions.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "help.hpp"

namespace b17::host {
namespace {

constexpr std::int64_t kMaxJobs = 1024;

// Those that this process may use, which under a batch scheduler are not all the machine's.
std::int64_t usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// A closed standard stream would lend its number to the next file or pipe, and what was meant for
// the stream would go there. Input and output are opened the wrong way round, so that using them is
// still an error. Messages to a closed standard error are just dropped.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) >= 0) continue;
    ::open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
  }
}

Exit run_command(const Invocation& global) {
  Pipeline& pipeline = global.pipeline;
  const std::vector<std::string>& words = global.arguments;
  const Command* command = command_named_by(pipeline, words);
  if (command == nullptr) fail_on_command(pipeline, words);
  const auto name_words = std::ssize(split(command->name, ' '));
  CommandLine line = read_command_flags(*command, {words.begin() + name_words, words.end()});
  check_argument_count(*command, line.arguments);
  const auto jobs = global.integer("jobs", 1, kMaxJobs).value_or(usable_cores());
  return command->run({.pipeline = pipeline,
                       .arguments = std::move(line.arguments),
                       .flags = std::move(line.flags),
                       .jobs = static_cast<unsigned>(jobs),
                       .command = command->name,
                       .dashes_at = line.dashes_at});
}

Exit run_words(const std::vector<std::string>& words) {
  const CommandLine line = read_global_flags(words);
  if (line.flags.contains("version")) {
    write_stdout(fmt::format("b17c {}\n", kToolchainVersion));
    return Exit::Success;
  }
  Pipeline pipeline(line.flags.contains("pipeline") ? line.flags.at("pipeline") : "default");
  const Invocation global{.pipeline = pipeline, .arguments = line.arguments, .flags = line.flags};
  if (const auto subset = global.choice("subset", subset_names())) {
    pipeline.set_subset(*parse_subset(*subset));
  }
  if (global.has("help")) {
    write_stdout(help_text(pipeline, line.arguments));
    return Exit::Success;
  }
  if (line.arguments.empty()) {
    throw UsageError(fmt::format("give a command\n{}", trim(help_text(pipeline, {}))));
  }
  const Exit exit = run_command(global);
  write_stdout({});  // what a plugin left in the buffer must arrive too
  return exit;
}

Exit complain(Exit exit, std::string_view kind, std::string_view message) {
  write_fully(STDERR_FILENO, fmt::format("b17c: {}{}\n", kind, printable(message)));
  return exit;
}

Exit run_and_catch(const std::vector<std::string>& words) {
  try {
    return run_words(words);
  } catch (const OutputClosed&) {
    return Exit::BadUsage;
  } catch (const UsageError& error) {
    return complain(Exit::BadUsage, "", error.what());
  } catch (const std::bad_alloc&) {
    return complain(Exit::Untrusted, "", "out of memory");
  } catch (const std::exception& error) {
    return complain(Exit::Untrusted, "internal fault: ", error.what());
  } catch (...) {
    return complain(Exit::Untrusted, "internal fault: ", "a stage threw an unknown exception");
  }
}

}  // namespace
}  // namespace b17::host

int main(int argc, char** argv) {
  b17::host::fill_closed_streams();
  const b17::CleanExit clean_exit;
  // A closed pipe becomes an error that unwinds, so that workers and temporary files are cleared.
  std::signal(SIGPIPE, SIG_IGN);
  // If it were inherited as ignored, no child's exit status could be read.
  std::signal(SIGCHLD, SIG_DFL);
  return static_cast<int>(b17::host::run_and_catch({argv + 1, argv + argc}));
}
