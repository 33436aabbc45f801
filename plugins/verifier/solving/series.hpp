// An item's goals, asked in series. Starting a solver and loading the facts costs more than most
// proofs do, and a series pays for that once. Only its proofs count: a goal that it leaves climbs
// the ladder by itself.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "solving/prover.hpp"

namespace b17::verifier {

struct SeriesOutcome {
  std::map<std::uint32_t, Judgement> proofs;  // by goal
  std::set<std::uint32_t> ran_out;            // of budget
  bool is_cut_short = false;                  // so some goals were not tried
  bool probe_found_nothing = false;
  bool interrupted = false;  // by a backstop or a crash, so another run may prove more
};

// Unless `probe` is kNoFact, it also tries to prove `false` from the facts up to that one.
Task<SeriesOutcome> prove_in_series(Session& session, GoalSet& goals, const GoalIndexes& wanted,
                                    FactId probe);

// The same for the goals under another strategy, which is this far up their ladders.
Task<SeriesOutcome> prove_in_another_series(Session& session, const GoalSet& goals,
                                            const GoalIndexes& wanted, std::uint32_t rungs_climbed);

// For each goal, what the first solver says on its first rung with this share of the budget, in
// series if it takes them. It is for goals that may well be false.
Task<std::vector<smt::Status>> ask_cheaply(Session& session, const GoalSet& goals,
                                           const GoalIndexes& wanted, unsigned budget_divisor);

}  // namespace b17::verifier
