// Finding Lean.
#pragma once

#include <optional>
#include <string>

namespace b17::lean {

struct Program {
  std::string path;
  std::string version;  // as it gives it
};

// The command, if one is given. Otherwise the `lean` on PATH, or the one that scripts/setup
// installs, whichever is the first to be new enough. Throws UsageError, which says what to do.
Program find_lean(const std::optional<std::string>& command);

}  // namespace b17::lean
