// Traces a solver's counts of instances back to what the user wrote.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "b17/goals.hpp"

namespace b17::verifier {

// With neither `written` nor `defined`, it is a built-in law.
struct BusyQuantifier {
  std::string name;  // as in GoalSet::quantifiers
  std::uint64_t instances = 0;
  Term written;                   // a `forall` or `exists` of the program
  const Item* defined = nullptr;  // the ghost-fn that it defines
  bool is_contract = false;       // it only states that function's `ensures` and type

  // A contract is as busy as its function is applied, and seldom the cause.
  bool is_the_users() const { return written || (defined != nullptr && !is_contract); }
};

// The few that were used often enough to have looped, the busiest first. A law is only ever as busy
// as the terms that it is fed, so the busiest of the user's own is always among them.
std::vector<BusyQuantifier> busiest_quantifiers(const GoalSet& goals, const smt::Exprs& origins,
                                                const smt::Answer& answer);

}  // namespace b17::verifier
