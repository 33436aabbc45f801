// The result of grading, and its two printed forms.
#pragma once

#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/module.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

struct Grade {
  std::string verdict;
  std::string reason;
  json::array specs;
  json::array lemmas;
  json::array diagnostics;
  json::value challenge;
  json::array externs;  // the assumptions that it rests on
};

json::array names_of_externs(const std::vector<const Item*>& items);

Exit exit_for(const Grade& grade);
// `context` says what was graded, and by what.
json::object to_json(Grade grade, const json::object& context);
std::string to_text(const Grade& grade);

}  // namespace b17::referee
