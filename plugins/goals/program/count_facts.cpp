// Keeps what is known of `steps` away from the goals that have no use for it. A solver's search
// can turn on any extra fact, and adding a bound to a def should not break its other proofs.
#include <cstddef>
#include <utility>
#include <vector>

#include "program/path.hpp"

namespace b17::goals {
namespace {

// For each expression of the store, in which it comes after its operands.
std::vector<bool> mentions_of(const Formulas& constants, const smt::Formulas& store) {
  std::vector<bool> mentions(store.size());
  for (const Formula constant : constants) mentions[smt::index<smt::Expr>(constant)] = true;
  for (std::size_t at = 0; at < mentions.size(); ++at) {
    for (const smt::Expr operand : store.operands(static_cast<smt::Expr>(at))) {
      if (mentions[smt::index(operand)]) mentions[at] = true;
    }
  }
  return mentions;
}

}  // namespace

void Path::mark_as_counting(std::size_t first_fact) {
  for (std::size_t fact = first_fact; fact < set_.facts.size(); ++fact) {
    counting_.insert(static_cast<FactId>(fact));
  }
}

// An author who reads `steps` may use it to show anything, so then every goal keeps every fact.
void Path::set_counting_apart() {
  const Item& item = *function_.instance.item;
  if (function_.steps == nullptr || !item.body) return;
  bool is_read = false;
  walk(item.body, [&](Term term) { is_read = is_read || term.kind() == Kind::Steps; });
  if (is_read) return;

  const std::vector<bool> has_count = mentions_of(translator_.definitions().counts, set_.formulas);
  // Each fact is on the whole path, and on a copy without the counting once the two differ. A copy
  // comes right after its original, since a verifier takes nearby numbers for nearby code.
  struct Ends {
    FactId whole = kNoFact;
    FactId without = kNoFact;
  };
  const std::vector<Fact> facts = std::exchange(set_.facts, {});
  std::vector<Ends> ends;
  const auto ends_at = [&](FactId id) { return id == kNoFact ? Ends() : ends[smt::index(id)]; };
  for (Fact fact : facts) {
    const auto added_after = [&](FactId previous) {
      fact.previous = previous;
      set_.facts.push_back(fact);
      return static_cast<FactId>(set_.facts.size() - 1);
    };
    const bool is_counting =
        counting_.contains(static_cast<FactId>(ends.size())) || has_count[smt::index(fact.formula)];
    const Ends before = ends_at(fact.previous);
    Ends after{added_after(before.whole), before.without};
    if (!is_counting) {
      after.without = before.without == before.whole ? after.whole : added_after(before.without);
    }
    ends.push_back(after);
  }
  for (Goal& goal : set_.goals) {
    const bool needs_count = goal.site.family == Family::Cost || has_count[smt::index(goal.claim)];
    goal.facts = needs_count ? ends_at(goal.facts).whole : ends_at(goal.facts).without;
  }
}

}  // namespace b17::goals
