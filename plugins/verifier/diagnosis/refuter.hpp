// Looks for inputs on which a checked run breaks the goals that the first rung left open. Its
// budgets are counts of steps and runs, so what it finds is the same every time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "b17/diagnostics.hpp"
#include "diagnosis/runner.hpp"
#include "solving/prover.hpp"

namespace b17::verifier {

// What runs say about one goal.
struct Evidence {
  // With `broken`, a run on it breaks the goal. Otherwise it is just the solver's candidate.
  std::optional<Counterexample> counterexample;
  bool broken = false;
  // And that run checked all that the goal may assume, so no sound solver can prove it.
  bool decisive = false;
  std::size_t clean_runs = 0;  // of the item, that ended `ok`
  bool other_faults = false;   // runs of the item break some other goal
  std::string growth;          // a note, if runs draw ever nearer to its `cost`
};

// It must outlive the work that it starts.
class Refuter {
 public:
  Refuter(Session& session, Runner& runner, GoalSet& goals, const Prover& prover);

  // The cheapest part of `search`, which needs no solver.
  void try_a_few_tests(const GoalIndexes& open);
  // `is_enough` is asked between its phases, and must outlive the search.
  Task<> search(const GoalIndexes& open, const std::function<bool()>& is_enough);
  // Whether a run breaks the goal, and checked all that the goal may assume. A run that takes more
  // than its `cost` needs nothing else checked.
  bool refutes(std::uint32_t goal) const;
  // Shrinks the input, if the request wants explanations.
  Evidence evidence(std::uint32_t goal);

 private:
  struct FailingRun {
    Values input;
    Trace trace;
  };

  bool checked_all(const Trace& trace) const;
  GoalIndexes unbroken() const;
  void look_for_overrun();
  void run_tests(const InputRequest& request);
  Task<> ask_for_candidates(std::int64_t length);
  void try_candidate(std::uint32_t goal, const Values& input);
  std::optional<Trace> try_input(const Values& input);
  // Nothing if it can't run, or if the input may be one that `requires` rules out.
  std::optional<Trace> replay(const Values& input);
  std::vector<Values> neighbours(const Values& input);
  void shrink(FailingRun& failing);
  Counterexample describe(const Values& input, const std::optional<Trace>& trace) const;

  Session& session_;
  Runner& runner_;
  GoalSet& goals_;
  const Item& item_;
  const Prover& prover_;
  std::map<std::uint32_t, Check> open_;
  std::map<Check, FailingRun> failing_runs_;
  std::map<std::uint32_t, Counterexample> candidates_;
  std::uint64_t steps_ = 0;  // since the current phase began
  std::size_t clean_runs_ = 0;
  bool tried_a_few_ = false;
  std::string growth_;
};

}  // namespace b17::verifier
