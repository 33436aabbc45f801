#include "hints/cost/cost_hints.hpp"

#include <algorithm>

#include "hints/cost/search.hpp"
#include "theory/terms.hpp"

namespace b17::goals {

using smt::Op;

void CostHints::restate_goals() {
  find_cost_functions();
  is_needed_ = !cost_functions_.empty();
  if (!is_needed_) return;
  linearise_definitions();
  for (Fact& fact : theory_.set().facts) fact.formula = linearised({theory_.store(), fact.formula});
  for (Goal& goal : theory_.set().goals) {
    goal.claim = restated(goal.claim, goal);
  }
}

void CostHints::restate_parts() {
  if (!is_needed_) return;
  for (Goal& goal : theory_.set().goals) {
    for (GoalPart& part : goal.parts) {
      part.claim = restated(part.claim, goal);
    }
  }
}

Formula CostHints::restated(smt::Expr written, const Goal& goal) {
  const Formula claim(theory_.store(), written);
  if (!traits(claim).is_about_cost) return claim;
  const Formula linear = linearised(claim);
  return implies(Search(*this, linear, goal).lemmas(), linear);
}

void CostHints::find_cost_functions() {
  for (const Formula count : definitions_.counts) counts_.insert(count.function());
  cost_functions_ = counts_;
  for (std::size_t id = 0; id < theory_.store().functions().size(); ++id) {
    const auto function = static_cast<smt::FunctionId>(id);
    if (is_one_of(theory_.meaning(function), Builtin::BitLength, Builtin::ValueSize)) {
      cost_functions_.insert(function);
    }
  }
  // A function is about cost if its body is.
  for (std::size_t known = 0; known != cost_functions_.size();) {
    known = cost_functions_.size();
    traits_.clear();
    for (const auto& [function, definition] : definitions_.functions) {
      if (traits(definition.body).is_about_cost) cost_functions_.insert(function);
    }
  }
}

// Of the functions that name a bound, such as `n * bit_length(n)`.
void CostHints::linearise_definitions() {
  // A linear product adds axioms of its own, which moves the others.
  std::vector<Axiom>& axioms = theory_.set().axioms;
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t at = 0, count = axioms.size(); at < count; ++at) {
    const Axiom& axiom = axioms[at];
    const Formula whole(theory_.store(), axiom.formula);
    if (axiom.needs.size() != 1 || !cost_functions_.contains(axiom.needs.front())) continue;
    const auto defined = definitions_.functions.find(axiom.needs.front());
    if (defined == definitions_.functions.end() || whole.op() != Op::Forall) continue;
    FunctionDefinition& definition = defined->second;
    if (definition.body.sort() == smt::kInt) definition.body = linear_term(definition.body);
    const Formula linear = with_body(whole, linearised(whole.operands().back()));
    axioms[at].formula = linear;
  }
}

CostHints::Traits CostHints::traits(Formula term) {
  classify_new_terms();
  return traits_[smt::index<smt::Expr>(term)];
}

// A term comes after its operands, and a constant after its definition.
void CostHints::classify_new_terms() {
  const smt::Formulas& store = theory_.store();
  while (traits_.size() < store.size()) {
    const Formula term(theory_.store(), static_cast<smt::Expr>(traits_.size()));
    Traits own{.has_product = is_product(theory_, term)};
    for (const smt::Expr operand : store.operands(term)) {
      const Traits& part = traits_[smt::index(operand)];
      own = {own.is_about_cost || part.is_about_cost, own.has_product || part.has_product,
             std::max(own.newest_constant, part.newest_constant),
             std::max(own.newest_count, part.newest_count)};
    }
    if (term.op() == Op::Apply) {
      own.is_about_cost |= cost_functions_.contains(term.function());
      if (store.operands(term).empty()) own.newest_constant = term;
      if (counts_.contains(term.function())) own.newest_count = term;
    }
    if (const auto defined = definitions_.constants.find(term);
        defined != definitions_.constants.end() && term.sort() == smt::kInt) {
      const Traits& value = traits_.at(smt::index<smt::Expr>(defined->second));
      own.is_about_cost |= value.is_about_cost;
      own.has_product |= value.has_product;
      // As in `ghost let before = steps`.
      if (value.newest_count != smt::Expr{}) own.newest_count = term;
    }
    traits_.push_back(own);
  }
}

const CostHints::Reading& CostHints::reading(Formula fact) {
  const auto [known, is_new] = readings_.try_emplace(fact);
  if (!is_new) return known->second;
  Reading& found = known->second;
  found.relations = relations_in(fact);
  if (!traits(fact).is_about_cost && !traits(fact).has_product) return found;
  for (const Formula part : parts_of(fact, true)) {
    if (!part.is_ground()) continue;
    if (meaning_of(theory_, part) == Builtin::BitLength) found.bit_lengths.push_back(part);
    if (is_product(theory_, part)) found.products.push_back(part);
  }
  return found;
}

Formula CostHints::linearised(Formula formula) {
  if (!traits(formula).is_about_cost || !traits(formula).has_product) return formula;
  if (const auto known = linearised_.find(formula); known != linearised_.end())
    return known->second;
  Formulas parts = formula.operands();
  if (parts.empty() || is_quantifier(formula) || formula.op() == Op::Apply) return formula;
  for (Formula& part : parts) {
    if (part.sort() == smt::kInt) part = linear_term(part);
    if (part.sort() == smt::kBool) part = linearised(part);
  }
  return linearised_[formula] = with_operands(formula, parts);
}

// The arguments of the program's functions stay as they are, to match those of other facts.
Formula CostHints::linear_term(Formula term) {
  using enum smt::Op;
  const bool computes = is_one_of(term.op(), Add, Subtract, Negate, Multiply, Div, Mod, Ite) ||
                        meaning_of(theory_, term) == Builtin::BitLength;
  const bool compares = is_one_of(term.op(), Less, LessEqual, Not, And, Or);
  if (!(computes || compares) || !traits(term).has_product) return term;
  if (const auto known = linear_terms_.find(term); known != linear_terms_.end())
    return known->second;
  Formulas parts = term.operands();
  for (Formula& part : parts) part = linear_term(part);
  return linear_terms_[term] = term.op() == Multiply ? theory_.linear_product(parts[0], parts[1])
                                                     : with_operands(term, parts);
}

}  // namespace b17::goals
