// Reading the words after `b17c`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/command.hpp"

namespace b17::host {

// The flags that every command takes, before or after its name.
const std::vector<Flag>& global_flags();
// `output` and `o`, of the flag `output,o`.
std::string long_name(const Flag& flag);
std::string short_name(const Flag& flag);

struct CommandLine {
  std::vector<std::string> arguments;
  decltype(Invocation::flags) flags;
  decltype(Invocation::dashes_at) dashes_at;
};

// Takes out the global flags. All else stays in `arguments`, in order and as it was written, since
// the pipeline must be known before a command's own flags are.
CommandLine read_global_flags(const std::vector<std::string>& words);
// Reads the words that follow a command's name.
CommandLine read_command_flags(const Command& command, const std::vector<std::string>& words);
void check_argument_count(const Command& command, const std::vector<std::string>& arguments);

std::string usage_line(const Command& command);

}  // namespace b17::host
