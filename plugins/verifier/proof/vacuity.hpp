// Finds goals that hold only because their assumptions contradict each other.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/goals.hpp"
#include "session.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

// Every item with a `requires` pays for one probe, and a real contradiction is nearly always
// shallow.
inline constexpr unsigned kProbeThrift = 50;

// It must outlive the work that it starts.
class VacuityCheck {
 public:
  // `complete` is false if a solver was stopped or in error on the way.
  using Then = std::function<void(Diagnostics warnings, bool complete)>;

  VacuityCheck(Session& session, GoalSet& goals) : session_(session), goals_(goals) {}

  // The last fact of the item's `requires`, if that is worth a probe.
  FactId requires_to_probe() const;
  // With `requires_probed`, a probe has found no contradiction there.
  void run(const std::vector<Judgement>& judgements, bool requires_probed, Then then);

 private:
  // Whether the facts up to `last` prove `false`; with `bare`, leaving out conditions and goals.
  void ask_false(FactId last, bool bare, const std::function<void(bool)>& then);
  bool is_assumption(const Fact& fact) const;
  bool may_be_cause(FactId id) const;
  std::vector<FactId> suspects();
  void examine(FactId suspect, const Task& done);
  void finish();
  std::size_t proofs_after(FactId id) const;
  bool follows(FactId id, FactId earlier) const;

  Session& session_;
  GoalSet& goals_;
  const std::vector<Judgement>* judgements_ = nullptr;
  Then then_;
  std::set<FactId> causes_;
  bool complete_ = true;
};

}  // namespace b17::verifier
