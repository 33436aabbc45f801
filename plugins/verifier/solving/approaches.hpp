// The order in which a solver's rungs and the generator's strategies are tried on a goal.
#pragma once

#include <cstdint>
#include <vector>

#include "b17/stages/proving.hpp"

namespace b17::verifier {

struct Approach {
  Strategy strategy = Strategy::Plain;
  std::uint32_t rung = 0;
  std::uint64_t budget = 0;        // 0 is the rung's own
  std::uint64_t trial_budget = 0;  // if not 0, tried first where the first rung gave up
  std::uint64_t whole_budget = 0;  // the most that the ladder ever gives this query on this rung
  bool is_quick = false;           // Effort::Quick keeps it
  bool is_repeat = false;          // of a quick one, and taken only if that ran out of budget
};

// First the quick ones: the plain goal on the first rung, then each other strategy. Then, with
// whole budgets, those that ran out, and the plain goal on every other rung, so that the strategies
// can only add to what is proved.
std::vector<Approach> plan_approaches(const std::vector<Rung>& rungs, bool with_trials);

// Leaves the first try of the plain goal, over integers and over bit-vectors.
void keep_only_plain(std::vector<Approach>& approaches);

// What a first rung gets under Effort::Quick.
std::uint64_t quick_budget_of(const Rung& first);

}  // namespace b17::verifier
