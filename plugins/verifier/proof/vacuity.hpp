// Finds goals that hold only because their assumptions contradict each other.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/goals.hpp"
#include "session.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

// Every item with a `requires` pays for one probe, and a real contradiction is nearly always
// shallow.
inline constexpr unsigned kProbeBudgetDivisor = 50;

struct VacuityFindings {
  Diagnostics warnings;
  bool complete = false;  // it looked, and no solver was stopped or in error on the way
};

// It must outlive the work that it starts.
class VacuityCheck {
 public:
  VacuityCheck(Session& session, GoalSet& goals) : session_(session), goals_(goals) {}

  // The last fact of the item's `requires`, if that is worth a probe.
  FactId requires_to_probe() const;
  // With `requires_probed`, a probe has found no contradiction there.
  Task<VacuityFindings> run(const std::vector<Judgement>& judgements, bool requires_probed);

 private:
  Task<> find_causes(bool requires_probed);
  // Whether the facts up to `last` prove `false`.
  Task<bool> is_contradictory(FactId last, bool assumptions_only);
  bool is_assumption(const Fact& fact) const;
  bool may_be_cause(FactId id) const;
  std::vector<FactId> suspects();
  Task<> examine(FactId suspect);
  Diagnostics warnings() const;
  std::size_t proofs_after(FactId id) const;
  bool follows(FactId id, FactId earlier) const;

  Session& session_;
  GoalSet& goals_;
  const std::vector<Judgement>* judgements_ = nullptr;
  std::set<FactId> causes_;
  bool complete_ = true;
};

}  // namespace b17::verifier
