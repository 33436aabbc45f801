// A module in its other spelling. If it passes tier 0, the new text is checked to have its hashes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"

namespace b17::parser {

struct Conversion {
  std::optional<std::string> text;  // nothing, if there are errors
  Diagnostics diagnostics;
  std::vector<std::string> notes = {};  // what its reader should know of the new text
};

// Throws UsageError if the other spelling can't say the same.
Conversion convert(Pipeline& pipeline, const Target& target);

// The file's name with the extension of a spelling.
std::string name_in(const std::string& name, Spelling spelling);

}  // namespace b17::parser
