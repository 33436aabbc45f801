// The manual and the explanations of codes, from the data files in manual/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/support/json.hpp"

namespace b17::agent {

// In manual.md, `{{0:…}}` and `{{1:…}}` are for one subset only, and `{{tools:…}}` for a reader
// that can run commands.
std::string manual_text(Subset subset, bool tools);

// A block fenced as `lisp OUTCOME`, where OUTCOME is `verifies` or the one code that it gets.
struct Example {
  std::string outcome;
  std::string program;  // a whole module, even if the block shows only items
};
std::vector<Example> examples_in(std::string_view markdown);

json::object explain(std::string_view code);

}  // namespace b17::agent
