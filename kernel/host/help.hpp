// Help, the manual page and bash completion, all drawn from the commands themselves.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/command.hpp"

namespace b17::host {

inline constexpr std::string_view kPurpose = "check, prove and run Babel-17 programs";

using HelpRows = std::vector<std::pair<std::string, std::string>>;
// Two aligned columns.
std::string columns(const HelpRows& rows);
// Such as `-o, --output FILE`, each with its help.
HelpRows flag_rows(const std::vector<Flag>& flags);
const HelpRows& exit_code_rows();

// For the command or the group of commands that the words name; with no words, for b17c.
std::string help_text(Pipeline& pipeline, const std::vector<std::string>& words);
std::string manual_page(Pipeline& pipeline);
std::string bash_completion(Pipeline& pipeline);

}  // namespace b17::host
