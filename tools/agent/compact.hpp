// Diagnostics in few characters, for a reader that pays for each.
#pragma once

#include <string>

#include "b17/kit/roles/guide.hpp"

namespace b17::agent {

// A diagnostic's first line starts in column 1, and its further lines with a space.
std::string compact_text(const Diagnostics& diagnostics, const CompactOptions& options);

}  // namespace b17::agent
