// What each diagnostic code means, from the installed pages `manual/codes/CODE.md`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/source.hpp"

namespace b17 {

// A page holds the rule, then paragraphs of details, then at most one fenced example.
struct CodePage {
  std::string rule;
  std::vector<std::string> details;
  std::string markdown;  // all of the page
};

// Sorted.
std::vector<std::string> explained_codes();
std::optional<CodePage> page_of_code(std::string_view code);
// For infix, `manual/codes/infix/CODE.md`. A page that shows no program text needs no such twin.
std::optional<CodePage> page_of_code(std::string_view code, Spelling spelling);

}  // namespace b17
