// Why the prover counts more steps than a claim allows, when no run takes that many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "b17/goals.hpp"
#include "diagnosis/runner.hpp"

namespace b17::verifier {

// Whether a goal is a def's `cost` at an exit, or a written claim that reads `steps`.
bool is_about_steps(const GoalSite& site);

// Of the worst runs at ever larger sizes: a note, if their steps grow much faster than the bound.
std::string growth_note(const std::vector<CountedRun>& runs);

struct CostHint {
  std::vector<std::string> notes;
  std::string help;  // empty if nothing is seen to be missing
};

// It runs the callees, to see whose bound is more than it needs. Only that can explain a claim
// about `steps` that a run breaks.
CostHint cost_hint(Runner& runner, const GoalSet& goals, std::uint32_t goal, bool is_broken);

}  // namespace b17::verifier
