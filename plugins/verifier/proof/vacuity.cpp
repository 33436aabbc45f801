#include "proof/vacuity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "b17/support/text.hpp"

namespace b17::verifier {
namespace {

// Such a lemma says on purpose that its `requires` can't hold.
bool ensures_false(const Item& item) {
  return item.kind == Kind::Lemma &&
         std::ranges::count(item.postconditions, Kind::False, &Term::kind);
}

Diagnostic vacuity_warning(const Item& item, const Fact& cause, std::size_t proofs) {
  const bool is_requires = cause.source == Fact::Source::Requires;
  const std::string_view subject =
      is_requires ? "no input meets this `requires`" : "what this call ensures is contradictory";
  const Term clauses = item.declaration.find(Kind::Requires);
  Term place = is_requires && clauses ? clauses : cause.node;
  if (!place) place = item.declaration;
  Diagnostic warning = diagnostic_at(
      place, "W-VACUOUS",
      fmt::format("{}, so {} of `{}` {} vacuously", subject, count_of(proofs, "goal"),
                  item.short_name, proofs == 1 ? "holds" : "hold"),
      is_requires ? "mend the clauses that contradict each other"
                  : "mend the callee's `ensures`: as it stands, this call can't return");
  warning.severity = Severity::Warning;
  return warning;
}

}  // namespace

FactId VacuityCheck::requires_to_probe() const {
  const Item& item = *goals_.item;
  if (item.preconditions.empty() || ensures_false(item) || goals_.goals.empty()) return kNoFact;
  const auto last_requires = std::ranges::find(goals_.facts.rbegin(), goals_.facts.rend(),
                                               Fact::Source::Requires, &Fact::source);
  return static_cast<FactId>(goals_.facts.rend() - last_requires) - 1;
}

Task<VacuityFindings> VacuityCheck::run(const std::vector<Judgement>& judgements,
                                        bool requires_probed) {
  judgements_ = &judgements;
  if (!ensures_false(*goals_.item)) co_await find_causes(requires_probed);
  co_return VacuityFindings{warnings(), complete_};
}

Task<> VacuityCheck::find_causes(bool requires_probed) {
  const FactId last_requires = requires_probed ? kNoFact : requires_to_probe();
  if (last_requires != kNoFact) {
    const bool contradictory = co_await is_contradictory(last_requires, true);
    if (contradictory) {
      causes_.insert(last_requires);
      co_return;
    }
  }
  const std::vector<FactId> calls = suspects();
  const auto examine_call = [&](std::size_t i) { return examine(calls[i]); };
  co_await session_.dispatcher.for_each(calls.size(), examine_call);
}

Task<bool> VacuityCheck::is_contradictory(FactId last, bool assumptions_only) {
  QueryRequest query{.claim = goals_.formulas.truth(false), .facts = last};
  if (assumptions_only) query.keep_fact = [this](const Fact& fact) { return is_assumption(fact); };
  const SolverRequest request =
      session_.first_rung_request(make_query(goals_, query), 0, kProbeBudgetDivisor);
  const Reply reply = co_await session_.dispatcher.ask(request);
  complete_ &= reply.answer.status < smt::Status::Stopped;
  co_return reply.answer.status == smt::Status::Proved;
}

// A proved goal adds nothing but what it drew from conditions, and an unproved one is an error
// already.
bool VacuityCheck::is_assumption(const Fact& fact) const {
  if (fact.source == Fact::Source::Condition || fact.source == Fact::Source::EarlierGoal) {
    return false;
  }
  return std::ranges::all_of(goals_.bases[fact.basis].goals, [this](std::uint32_t goal) {
    return (*judgements_)[goal].verdict == Verdict::Proved;
  });
}

// Invariants and witnesses are proved from what came before, so only a callee brings in a
// contradiction. A lemma that does so under a condition shows that the condition can't hold.
bool VacuityCheck::may_be_cause(FactId id) const {
  const Fact& fact = goals_.facts[static_cast<std::size_t>(id)];
  if (fact.source != Fact::Source::Callee || !is_assumption(fact)) return false;
  const Item* callee = goals_.bases[fact.basis].item;
  if (callee != nullptr && callee->kind == Kind::Spec) return true;
  for (FactId at = id; at != kNoFact; at = goals_.facts[static_cast<std::size_t>(at)].previous) {
    if (goals_.facts[static_cast<std::size_t>(at)].source == Fact::Source::Condition) return false;
  }
  return true;
}

// The calls before a goal whose assumptions a solver or the settler finds contradictory.
std::vector<FactId> VacuityCheck::suspects() {
  std::vector<FactId> calls;
  for (FactId id = 0; id < std::ssize(goals_.facts); ++id) {
    if (may_be_cause(id)) calls.push_back(id);
  }
  if (calls.empty()) return {};
  std::vector<std::string_view> settled(calls.size());
  if (session_.settler != nullptr) {
    std::vector<Goal> probes;
    probes.reserve(calls.size());
    for (const FactId id : calls)
      probes.push_back({.claim = goals_.formulas.truth(false), .facts = id});
    goals_.goals.swap(probes);
    settled = session_.settler->settle(goals_);
    goals_.goals.swap(probes);
  }
  std::set<FactId> before_hints;
  for (std::size_t goal = 0; goal < goals_.goals.size(); ++goal) {
    if (!(*judgements_)[goal].contradictory) continue;
    FactId at = goals_.goals[goal].facts;
    while (at != kNoFact && before_hints.insert(at).second) {
      at = goals_.facts[static_cast<std::size_t>(at)].previous;
    }
  }
  std::vector<FactId> found;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (!settled.at(i).empty() || before_hints.contains(calls[i])) found.push_back(calls[i]);
  }
  return found;
}

Task<> VacuityCheck::examine(FactId suspect) {
  const bool contradictory = co_await is_contradictory(suspect, true);
  if (!contradictory) co_return;
  const FactId before = goals_.facts[static_cast<std::size_t>(suspect)].previous;
  const bool unreachable = co_await is_contradictory(before, false);
  if (!unreachable) causes_.insert(suspect);
}

bool VacuityCheck::follows(FactId id, FactId earlier) const {
  while (id > earlier) id = goals_.facts[static_cast<std::size_t>(id)].previous;
  return id == earlier;
}

std::size_t VacuityCheck::proofs_after(FactId id) const {
  std::size_t count = 0;
  for (std::size_t goal = 0; goal < goals_.goals.size(); ++goal) {
    const bool proved = (*judgements_)[goal].verdict == Verdict::Proved;
    if (proved && follows(goals_.goals[goal].facts, id)) ++count;
  }
  return count;
}

Diagnostics VacuityCheck::warnings() const {
  Diagnostics found;
  for (const FactId cause : causes_) {
    const bool is_first = std::none_of(causes_.begin(), causes_.find(cause),
                                       [&](FactId other) { return follows(cause, other); });
    const std::size_t proofs = proofs_after(cause);
    if (!is_first || proofs == 0) continue;
    found.push_back(
        vacuity_warning(*goals_.item, goals_.facts[static_cast<std::size_t>(cause)], proofs));
  }
  return found;
}

}  // namespace b17::verifier
