// Words for what is known about an unproved goal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "b17/diagnostics.hpp"
#include "diagnosis/explainer.hpp"
#include "diagnosis/refuter.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

struct UnprovedGoal {
  Runner& runner;
  const Module& module;
  const GoalSet& goals;
  std::uint32_t index;
  const Judgement& judgement;
  const Evidence& evidence;
  const Explanation& explanation;
  const GoalIndexes& same_cause;  // the other goals that it stands for
  Effort effort;
  bool wants_explanation;
  bool is_proved_by_some;  // of the solvers, where the policy wants all

  const Goal& goal() const { return goals.goals[index]; }
  const GoalSite& site() const { return goal().site; }
};

Diagnostic diagnose(const UnprovedGoal& unproved);
// Tells of the goals that were left once the diagnostic's own had failed.
void note_unpursued(const GoalSet& goals, const GoalIndexes& unpursued, bool for_lack_of_effort,
                    Diagnostic& diagnostic);
// One warning for all the proofs of an item that needed over half of their budget, if any did.
std::optional<Diagnostic> warn_of_costly_proofs(const GoalSet& goals,
                                                const std::vector<Judgement>& judgements);
// The part that needs nothing but the verdict.
Diagnostic goal_diagnostic(const GoalSite& site, const std::string& verdict, std::string status);
// For a goal that was proved, and then met a fault when the closure tried it again.
Diagnostic failed_retrial(const GoalResult& goal);
// A module's own goals may all be proved from a used module's lemma that is not.
Diagnostic unproved_dependency(const Tree& user, const Item& used);
Diagnostic missing_def(const Item& spec);

}  // namespace b17::verifier
