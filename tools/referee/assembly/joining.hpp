// The text that a task and a submission make together.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/terms.hpp"

namespace b17::referee {

bool is_whole_module(std::string_view submission);

// The task up to its last parenthesis, and a newline. The items to leave out become spaces, so
// that all others keep their lines and columns.
std::string opening_of(const Tree& task, const std::vector<Term>& left_out);

// The line of the first `)` that closes nothing in these items, and so would close the module.
std::optional<std::uint32_t> line_of_early_close(std::string_view items);

// The item of a module with this one's kind and name, or no term.
class ItemIndex {
 public:
  explicit ItemIndex(const Tree& tree);
  Term twin_of(Term item) const;

 private:
  std::map<std::pair<std::string_view, std::string_view>, Term> items_;  // by keyword and name
};

}  // namespace b17::referee
