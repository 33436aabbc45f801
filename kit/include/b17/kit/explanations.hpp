// What each diagnostic code means, from the installed pages `manual/codes/CODE.md`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace b17
