// The manual and the explanations of codes, from the data files in manual/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/source.hpp"
#include "b17/support/json.hpp"

namespace b17::agent {

// infix.md is B17-2's, and manual.md that of the others. In them, `{{0:…}}` and `{{1:…}}` are for
// one subset only, and `{{tools:…}}` for a reader that can run commands.
std::string manual_text(Subset subset, bool tools);

// A block fenced as `lisp OUTCOME` or `babel OUTCOME`, where OUTCOME is `verifies` or the one code
// that it gets.
struct Example {
  std::string outcome;
  std::string program;  // a whole module, even if the block shows only items
};
std::vector<Example> examples_in(std::string_view markdown, Spelling spelling);

// A code's page, as Markdown and in parts. These throw UsageError, with the nearest code.
std::string code_text(std::string_view code, Spelling spelling);
json::object explain(std::string_view code, Spelling spelling);

}  // namespace b17::agent
