// The commands that a pipeline gives: its plugins', and the host's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/command.hpp"
#include "pipeline/plugin_file.hpp"

namespace b17::host {

// With a first word, only the two-word commands that start with it. Loads nothing.
std::vector<OfferedCommand> list_commands(Pipeline& pipeline, std::string_view first_word = {});
// Loads its plugin. Null if there is none of that name.
const Command* find_command(Pipeline& pipeline, std::string_view name);
// The one that the first two words name, or else the first.
const Command* command_named_by(Pipeline& pipeline, const std::vector<std::string>& words);
// Throws the UsageError that says what to type, to add or to install.
[[noreturn]] void fail_on_command(Pipeline& pipeline, const std::vector<std::string>& words);

Exit show_plugins(const Invocation& invocation);
Exit show_pipeline(const Invocation& invocation);
Exit merge_shards(const Invocation& invocation);
Exit show_help(const Invocation& invocation);

}  // namespace b17::host
