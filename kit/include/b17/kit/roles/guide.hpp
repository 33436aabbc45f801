// The role that speaks to a model: the manual, and diagnostics in few characters.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "b17/diagnostics.hpp"
#include "b17/kinds.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct CompactOptions {
  std::optional<std::size_t> max_chars;  // code points, the count of the rest included
  bool at_least_one = false;             // show the first diagnostic even if it doesn't fit
  bool edits = true;  // show item hashes, and repairs as JSON; off for a reader that can't edit
};

class Guide : public Stage {
 public:
  static constexpr std::string_view kRole = "guide";
  // All that a model needs to write and prove programs, in Markdown. `tools` adds how to use the
  // agent commands.
  virtual std::string manual(Subset subset, bool tools) const = 0;
  // Root causes first, cut at a whole diagnostic, with a count of the rest.
  virtual std::string compact(const Diagnostics& diagnostics,
                              const CompactOptions& options) const = 0;
};

}  // namespace b17
