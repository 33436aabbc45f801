// Faults of a file as a whole, after which reading on would only add noise.
#pragma once

#include <optional>
#include <string_view>

#include "recovery/mistakes.hpp"

namespace b17::parser {

// Its size, its encoding, or Markdown around it. Text that passes is valid UTF-8.
std::optional<Mistake> screen(std::string_view text);

}  // namespace b17::parser
