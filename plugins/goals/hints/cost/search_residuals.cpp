// From the claim to its residuals.
#include <algorithm>
#include <ranges>

#include "hints/cost/search.hpp"

namespace b17::goals {

// Whether an atom stands for something that is worth looking into.
bool CostHints::Search::is_open(Formula atom) {
  const Traits traits = owner_.traits(atom);
  return traits.newest_count == atom || (is_one_of(atom.op(), smt::Op::Ite, smt::Op::Div) &&
                                         (traits.has_product || traits.is_about_cost));
}

void CostHints::Search::follow(const Polynomial& polynomial) {
  const Polynomial varying = polynomial.from_degree(1).primitive();
  Polynomial outline = varying.from_degree(2);
  for (const smt::Expr atom : varying.atoms()) {
    if (is_open(term(atom))) outline = outline + Polynomial::of(atom) * varying.coefficient({atom});
  }
  if (seen_.insert(varying).second && ++alike_[outline] <= kMostAlike) pending_.push_back(varying);
}

// What is left of `wanted >= 0` once `known >= 0` has paid for the atom, if it can.
std::optional<Polynomial> CostHints::Search::cancel(const Polynomial& wanted,
                                                    const Polynomial& known, smt::Expr atom,
                                                    bool is_equation) {
  const Integer own = wanted.coefficient({atom});
  const Integer theirs = known.coefficient({atom});
  if (own.sign() * theirs.sign() < (is_equation ? -1 : 1) || theirs.sign() == 0) return {};
  return (wanted * theirs - known * own) * Integer(theirs.sign());
}

// A count that is still there is a factor, so a fact about it is taken whole.
void CostHints::Search::finish(const Polynomial& residual) {
  residuals_.push_back(residual);
  for (const smt::Expr atom : residual.atoms()) {
    for (const Relation& relation : about_counts_[atom]) {
      const Polynomial known = slack(relation);
      if (known.degree() > 1) residuals_.push_back(residual - known);
    }
  }
  // So is a choice, which is tried as each of its arms. That of a quotient is only its sign.
  for (const smt::Expr atom : residual.from_degree(2).atoms()) {
    const Formulas parts = term(atom).operands();
    if (term(atom).op() != smt::Op::Ite || parts[1].op() == smt::Op::Div) continue;
    const auto [cofactor, rest] = residual.divided_by(atom);
    for (const Formula arm : {parts[1], parts[2]}) {
      chosen_.emplace_back(Polynomial::of(atom) - expansion_.of(arm), cofactor);
      follow(expansion_.of(arm) * cofactor + rest);
    }
    break;
  }
}

void CostHints::Search::eliminate(const Polynomial& wanted) {
  ++visits_;
  smt::Exprs atoms = wanted.atoms();
  std::erase_if(atoms, [&](smt::Expr atom) {
    return wanted.coefficient({atom}).sign() == 0 || !is_open(term(atom));
  });
  if (atoms.empty()) return finish(wanted);
  const Formula atom = term(atoms.back());
  const Polynomial alone = Polynomial::of(atom);
  const Formulas parts = atom.operands();
  bool is_bounded = false;
  const auto use = [&](const Polynomial& known, bool is_equation) {
    const auto rest = cancel(wanted, known, atom, is_equation);
    if (rest) follow(*rest);
    is_bounded |= rest.has_value();
  };
  if (atom.op() == smt::Op::Ite) {
    for (const Formula arm : {parts[1], parts[2]}) use(expansion_.of(arm) - alone, true);
  } else if (atom.op() == smt::Op::Div) {
    use(expansion_.of(parts[0]) - alone * expansion_.of(parts[1]), true);
  }
  for (auto* facts : {&about_counts_, &less_likely_}) {
    if (is_bounded && (facts == &about_counts_ || !theory_.encoding().laws)) break;
    for (const Relation& known : std::views::reverse((*facts)[atom])) {
      use(slack(known), known.is_equation);
    }
  }
  if (is_bounded) return;
  finish(wanted);
  follow(wanted - alone * wanted.coefficient({atom}));
}

// A residual may also need a product that bounds one of its atoms, such as the length of an
// output. Gives whether there is one.
bool CostHints::Search::use_other_facts(const Polynomial& wanted) {
  const std::size_t before = residuals_.size();
  for (const Relation& relation : nonlinear_ | std::views::take(kMostOtherFacts)) {
    const Polynomial known = slack(relation);
    for (const smt::Expr atom : wanted.atoms()) {
      const auto rest = cancel(wanted, known, atom, relation.is_equation);
      if (rest && known.divided_by(atom).first.degree() == 0) residuals_.push_back(*rest);
    }
  }
  return residuals_.size() > before;
}

smt::Exprs CostHints::Search::sizes_of_sequences_in(const Polynomial& residual) const {
  smt::Exprs sizes = residual.atoms();
  std::erase_if(sizes, [&](smt::Expr atom) {
    return meaning_of(theory_, term(atom)) != Builtin::ValueSize ||
           !theory_.is_sequence(term(atom).operands().front().sort()) ||
           residual.coefficient({atom}).sign() == 0;
  });
  return sizes;
}

// Bounds each size of a sequence by its length and its largest or smallest element.
void CostHints::Search::use_extremes(Polynomial wanted) {
  const smt::Exprs sizes = sizes_of_sequences_in(wanted);
  // Where sizes stand on both sides, their own laws are the likelier way.
  const auto gains = [&](smt::Expr atom) { return wanted.coefficient({atom}).sign() > 0; };
  const bool is_mixed = std::ranges::any_of(sizes, gains) && !std::ranges::all_of(sizes, gains);
  if (sizes.empty() || (is_mixed && wanted.degree() == 1 && !theory_.encoding().laws)) return;
  for (const smt::Expr atom : sizes) {
    const Integer weight = wanted.coefficient({atom});
    const Formula value = term(atom).operands().front();
    const Formula bound =
        weight.sign() < 0 ? theory_.sizes().upper_bound(value) : theory_.sizes().lower_bound(value);
    lemmas_.add(weight.sign() < 0 ? term(atom) <= bound : bound <= term(atom));
    wanted = wanted + (expansion_.of(bound) - Polynomial::of(atom)) * weight;
  }
  residuals_.push_back(wanted);
}

void CostHints::Search::use_other_bounds() {
  const std::vector<Polynomial> found = residuals_;
  const bool may_do_without = std::ranges::any_of(
      found, [&](const Polynomial& residual) { return sizes_of_sequences_in(residual).empty(); });
  for (const Polynomial& residual : found) {
    const bool has_other = residual.degree() > 1 && use_other_facts(residual);
    if (theory_.encoding().laws || !(has_other || may_do_without)) use_extremes(residual);
  }
}

}  // namespace b17::goals
