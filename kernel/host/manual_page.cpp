#include <fmt/format.h>

#include "b17/versions.hpp"
#include "command_line.hpp"
#include "commands.hpp"
#include "help.hpp"

namespace b17::host {
namespace {

// Text that roff shows as it is, wherever in a line it stands.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '\\' || c == '-' || c == '`' || c == '"') {
      escaped += fmt::format("\\[char{}]", static_cast<int>(c));
    } else {
      escaped += c == '\n' ? ' ' : c;
    }
  }
  return escaped;
}

std::string roff_rows(const HelpRows& rows) {
  std::string text;
  for (const auto& [term, meaning] : rows) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
  }
  return text;
}

}  // namespace

std::string manual_page(Pipeline& pipeline) {
  std::string commands;
  for (const OfferedCommand& offered : list_commands(pipeline)) {
    const Command& command = *find_command(pipeline, offered.name);
    commands += fmt::format(".SS {} {}\n{}\n{}", roff(command.name), roff(command.arguments),
                            roff(offered.summary), roff_rows(flag_rows(command.flags)));
  }
  const HelpRows environment{{"B17_LOG", "debug, info (the default), warning or off"},
                             {"TMPDIR", "where temporary folders go"}};
  return fmt::format(R"(.TH B17C 1 "" "b17c {}" "User Commands"
.SH NAME
b17c \- {}
.SH SYNOPSIS
.B b17c
.I COMMAND
.RI [ OPTIONS "] [" ARGUMENTS ]
.SH DESCRIPTION
Every stage of b17c is a plugin, and a pipeline names the plugins to use.
The commands below are those of one pipeline; others may add more.
A PATH is a file, a folder, or \- for standard input.
Results and diagnostics go to standard output, and all else to standard error.
.SH OPTIONS
These may stand before or after the name of any command.
{}.SH COMMANDS
{}.SH EXIT STATUS
{}.SH ENVIRONMENT
{}.SH FILES
Under the folder that b17c is installed in, the pipelines are in
.I share/b17/config
and the manuals in
.IR share/doc/b17c .
)",
                     kToolchainVersion, kPurpose, roff_rows(flag_rows(global_flags())), commands,
                     roff_rows(exit_code_rows()), roff_rows(environment));
}

}  // namespace b17::host
