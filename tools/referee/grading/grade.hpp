// The result of grading, and its two printed forms.
#pragma once

#include <string>

#include "b17/errors.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

struct Grade {
  std::string verdict;
  std::string reason;
  json::array specs;
  json::array lemmas;
  json::array diagnostics;
  json::value challenge;
};

Exit exit_for(const Grade& grade);
// `context` says what was graded, and by what.
json::object to_json(Grade grade, const json::object& context);
std::string to_text(const Grade& grade);

}  // namespace b17::referee
