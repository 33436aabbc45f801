// What the path says that the search can use.
#include <algorithm>

#include "hints/cost/search.hpp"

namespace b17::goals {

CostHints::Search::Search(CostHints& owner, Formula claim, const Goal& goal)
    : owner_(owner),
      theory_(owner.theory_),
      claim_(claim),
      is_guess_(goal.site.guess.has_value()),
      expansion_(theory_, owner.definitions_, lemmas_) {
  for (FactId id = goal.facts; id != kNoFact;) {
    const Fact& fact = theory_.set().facts[smt::index(id)];
    read(fact);
    id = fact.previous;
  }
}

// Facts are read from the newest to the oldest.
void CostHints::Search::read(const Fact& fact) {
  const Reading& reading = owner_.reading(term(fact.formula));
  bit_lengths_.insert(bit_lengths_.end(), reading.bit_lengths.begin(), reading.bit_lengths.end());
  if (!owner_.traits(term(fact.formula)).is_about_cost) {
    other_products_.insert(other_products_.end(), reading.products.begin(), reading.products.end());
  }
  if (fact.source == Fact::Source::Typing) return;
  if (term(fact.formula).op() == smt::Op::Apply) expansion_.reveal(term(fact.formula));
  const bool is_sure = fact.source != Fact::Source::EarlierGoal &&
                       (fact.source != Fact::Source::Invariant || !owner_.doubts_invariants_);
  for (const Relation& relation : reading.relations) {
    const Traits low = owner_.traits(relation.low);
    const Traits high = owner_.traits(relation.high);
    const smt::Expr count = std::max(low.newest_count, high.newest_count);
    if (count != smt::Expr{}) {
      (is_likely(fact) ? about_counts_ : less_likely_)[count].push_back(relation);
      // For the sake of a count that is a factor, as in `steps * stride <= n`.
      if (relation.is_equation && fact.source == Fact::Source::Definition)
        orient(relation, fact.source);
    } else if (!(relation.is_equation && is_sure && orient(relation, fact.source))) {
      if (low.has_product || high.has_product) nonlinear_.push_back(relation);
      if (is_likely(fact)) note_limit(relation, fact.source == Fact::Source::Requires);
    }
  }
}

// A written claim mostly follows from written invariants and a guess from guesses, and neither
// from the goals before it.
bool CostHints::Search::is_likely(const Fact& fact) const {
  const GoalSet& set = theory_.set();
  const std::vector<std::uint32_t>& goals = set.bases[fact.basis].goals;
  if (goals.empty()) return true;
  const GoalSite& site = set.goals[goals.front()].site;
  if (fact.source == Fact::Source::EarlierGoal) return site.family == Family::Assert;
  return fact.source != Fact::Source::Invariant || site.guess.has_value() == is_guess_;
}

// Has the newer side of an equation read as the older, if that holds wherever the newer exists.
bool CostHints::Search::orient(const Relation& equation, Fact::Source source) {
  Formula newer = equation.low;
  Formula older = equation.high;
  const auto age = [&](Formula side) { return owner_.traits(side).newest_constant; };
  if (age(newer) < age(older)) std::swap(newer, older);
  const bool is_definition =
      source == Fact::Source::Definition && owner_.definitions_.constants.contains(newer);
  const bool holds = is_definition || smt::index(age(newer)) > equation.condition;
  const bool is_atom = newer.op() == smt::Op::Apply && !is_product(theory_, newer);
  if (!holds || !is_atom || age(newer) == age(older)) return false;
  expansion_.rewrite(newer, older);
  return true;
}

void CostHints::Search::note_limit(const Relation& relation, bool is_required) {
  const bool is_upper = relation.high.op() == smt::Op::Number;
  if (is_upper == (relation.low.op() == smt::Op::Number)) return;
  const Integer limit = theory_.store().number_of(is_upper ? relation.high : relation.low);
  if (limit < 2 || (!is_required && limits_.size() >= kMostOtherFacts)) return;
  limits_.push_back(relation);
  if (!is_upper || !is_required || widths_.size() >= kMostWidths) return;
  for (const Integer& largest : {limit, limit - 1}) {
    widths_.insert(static_cast<std::int64_t>(largest.bit_width()));
  }
}

}  // namespace b17::goals
