#include "help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "command_line.hpp"
#include "commands.hpp"

namespace b17::host {
namespace {

std::string help_section(std::string_view title, const HelpRows& rows) {
  return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, columns(rows));
}

std::string commands_section(const std::vector<OfferedCommand>& commands) {
  HelpRows rows;
  for (const OfferedCommand& command : commands) rows.emplace_back(command.name, command.summary);
  return help_section("commands", rows);
}

std::string global_section() { return help_section("global options", flag_rows(global_flags())); }

std::string command_help(Pipeline& pipeline, const Command& command) {
  const std::vector<OfferedCommand> all = list_commands(pipeline);
  const auto offered = std::ranges::find(all, command.name, &OfferedCommand::name);
  return fmt::format("{}\n\n{}\n{}{}{}", usage_line(command), offered->summary,
                     commands_section(list_commands(pipeline, command.name)),
                     help_section("options", flag_rows(command.flags)), global_section());
}

}  // namespace

std::string columns(const HelpRows& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [left, right] : rows) text += fmt::format("  {:{}}  {}\n", left, width, right);
  return text;
}

HelpRows flag_rows(const std::vector<Flag>& flags) {
  HelpRows rows;
  for (const Flag& flag : flags) {
    const std::string letter = short_name(flag).empty() ? "" : "-" + short_name(flag) + ", ";
    rows.emplace_back(trim(fmt::format("{}--{} {}", letter, long_name(flag), flag.value)),
                      flag.help);
  }
  return rows;
}

const HelpRows& exit_code_rows() {
  static const HelpRows rows{
      {"0", "success"},
      {"1", "the program was rejected, or there is a finding"},
      {"2", "bad usage, file, pipeline or environment"},
      {"3", "this run can't be trusted: a fault, a crashed solver, or stages that disagree"},
  };
  return rows;
}

std::string help_text(Pipeline& pipeline, const std::vector<std::string>& words) {
  if (words.empty()) {
    return fmt::format(
        "usage: b17c COMMAND [OPTIONS] [ARGUMENTS]\n\n{}; `b17c COMMAND --help` says more\n{}{}{}",
        kPurpose, commands_section(list_commands(pipeline)), global_section(),
        help_section("exit codes", exit_code_rows()));
  }
  if (const Command* command = command_named_by(pipeline, words)) {
    return command_help(pipeline, *command);
  }
  const std::vector<OfferedCommand> group = list_commands(pipeline, words.front());
  if (group.empty()) fail_on_command(pipeline, words);
  return fmt::format("usage: b17c {} COMMAND [OPTIONS] [ARGUMENTS]\n{}{}", words.front(),
                     commands_section(group), global_section());
}

Exit show_help(const Invocation& invocation) {
  Pipeline& pipeline = invocation.pipeline;
  if (invocation.has("man")) {
    write_stdout(manual_page(pipeline));
  } else if (invocation.has("bash")) {
    write_stdout(bash_completion(pipeline));
  } else {
    write_stdout(help_text(pipeline, invocation.arguments));
  }
  return Exit::Success;
}

}  // namespace b17::host
