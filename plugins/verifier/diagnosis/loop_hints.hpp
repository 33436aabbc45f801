// What a loop forgot that a goal may need, judged from the loop's text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/goals.hpp"

namespace b17::verifier {

struct LoopHint {
  std::string note;
  std::string help;              // empty unless there is an invariant to suggest
  bool lacks_invariant = false;  // none mentions a variable that the goal may need
};

// `claim` is the text of the goal, or of its failing part.
LoopHint loop_hint(const Module& module, const GoalSite& site,
                   const std::vector<Forgotten>& forgotten, std::string_view claim);

}  // namespace b17::verifier
