#include "skolemisation.hpp"

#include <algorithm>

#include "b17/kinds.hpp"

namespace b17::find_proofs {

using smt::Expr;
using smt::Exprs;
using smt::Op;

Polarity polarity_of_operand(const smt::Formulas& formulas, Expr expr, std::size_t operand,
                             Polarity polarity) {
  const Op op = formulas.op(expr);
  if (polarity == Polarity::Both) return polarity;
  if (op == Op::Not || (op == Op::Implies && operand == 0)) {
    return polarity == Polarity::Assumed ? Polarity::Denied : Polarity::Assumed;
  }
  const bool keeps = is_one_of(op, Op::And, Op::Or, Op::Implies) || (op == Op::Ite && operand > 0);
  return keeps ? polarity : Polarity::Both;
}

bool is_universal(Op op, Polarity polarity) {
  return (op == Op::Forall) == (polarity == Polarity::Assumed);
}

Skolemisation::Skolemisation(const smt::Query& original)
    : original_(original),
      query_{.formulas = original.formulas},
      free_(smt::free_variables(original.formulas)),
      has_quantifier_(original.formulas.size()),
      is_defined_(original.formulas.size()) {
  const smt::Formulas& formulas = original.formulas;
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto expr = static_cast<Expr>(id);
    const smt::Node& node = formulas.node(expr);
    const bool is_quantifier = is_one_of(node.op, Op::Forall, Op::Exists);
    has_quantifier_[id] =
        is_quantifier || std::ranges::any_of(formulas.operands(expr), [this](Expr operand) {
          return has_quantifier(operand);
        });
    if (node.op == Op::Bound) next_level_ = std::max(next_level_, node.first + 1);
    if (!is_quantifier) continue;
    declare({expr}, smt::kBool);
    for (std::uint32_t at = 0; at < node.first; ++at) {
      declare({expr, at}, formulas.sort_of(formulas.operands(expr)[at]));
    }
  }
  Scope top;
  for (const Expr assumption : original.assumptions) {
    query_.assumptions.push_back(translate(assumption, Polarity::Assumed, top));
  }
  query_.claim = translate(original.claim, Polarity::Denied, top);
  query_.assumptions.insert(query_.assumptions.end(), definitions_.begin(), definitions_.end());
}

Exprs Skolemisation::free_values(Expr expr, const Values& values) const {
  Exprs found;
  for (const Expr variable : free_variables(expr)) found.push_back(values.at(variable));
  return found;
}

const SkolemFunction* Skolemisation::meaning_of(smt::FunctionId function) const {
  const auto found = meanings_.find(function);
  return found == meanings_.end() ? nullptr : &found->second;
}

std::optional<Expr> Skolemisation::source_of(Expr copy) const {
  const auto found = sources_.find(copy);
  return found == sources_.end() ? std::nullopt : std::optional(found->second);
}

void Skolemisation::declare(SkolemFunction meaning, smt::SortId result) {
  smt::Function function{.result = result};
  for (const Expr variable : free_variables(meaning.quantifier)) {
    function.parameters.push_back(original_.formulas.sort_of(variable));
  }
  const smt::FunctionId id = query_.formulas.add_function(std::move(function));
  functions_.emplace(meaning, id);
  meanings_.emplace(id, meaning);
}

Expr Skolemisation::translate(Expr expr, Polarity polarity, Scope& scope) {
  const smt::Node& node = original_.formulas.node(expr);
  if (node.ground) return expr;
  if (node.op == Op::Bound) return scope.values.at(expr);
  if (!has_quantifier(expr)) polarity = Polarity::Both;
  if (const auto known = scope.done.find({expr, polarity}); known != scope.done.end()) {
    return known->second;
  }
  const Expr made = is_one_of(node.op, Op::Forall, Op::Exists)
                        ? translate_quantifier(expr, polarity, scope)
                        : translate_operation(expr, polarity, scope);
  scope.done.emplace(std::pair(expr, polarity), made);
  return made;
}

// An equivalence or a condition that holds a quantifier becomes two implications.
Expr Skolemisation::translate_operation(Expr expr, Polarity polarity, Scope& scope) {
  const smt::Formulas& from = original_.formulas;
  smt::Formulas& to = query_.formulas;
  const auto operands = from.operands(expr);
  const bool is_definite = polarity != Polarity::Both;
  const auto as_is = [&](std::size_t at) { return translate(operands[at], polarity, scope); };
  const auto denial = [&](std::size_t at) {
    const Polarity other = polarity == Polarity::Assumed ? Polarity::Denied : Polarity::Assumed;
    return to.negation(translate(operands[at], other, scope));
  };
  if (is_definite && from.op(expr) == Op::Equal && from.sort_of(operands[0]) == smt::kBool) {
    return to.conjunction(
        {to.disjunction({denial(0), as_is(1)}), to.disjunction({as_is(0), denial(1)})});
  }
  if (is_definite && from.op(expr) == Op::Ite && has_quantifier(operands[0])) {
    return to.conjunction(
        {to.disjunction({denial(0), as_is(1)}), to.disjunction({as_is(0), as_is(2)})});
  }
  Exprs made;
  for (std::size_t at = 0; at < operands.size(); ++at) {
    made.push_back(translate(operands[at], polarity_of_operand(from, expr, at, polarity), scope));
  }
  return to.rebuild(expr, made);
}

Expr Skolemisation::translate_quantifier(Expr expr, Polarity polarity, Scope& scope) {
  const smt::Formulas& from = original_.formulas;
  smt::Formulas& to = query_.formulas;
  const Exprs outer = free_values(expr, scope.values);
  const auto holds = [&] { return to.apply(function({expr}), outer); };
  if (polarity == Polarity::Both) {
    define(expr);
    return holds();
  }
  const smt::Quantifier parts = from.quantifier(expr);
  Scope inner{scope.values};
  Expr made{};
  if (is_universal(from.op(expr), polarity)) {
    Exprs operands = bind_afresh(parts.variables, inner);
    for (const Expr trigger : parts.triggers) {
      operands.push_back(translate(trigger, Polarity::Both, inner));
    }
    operands.push_back(translate(parts.body, polarity, inner));
    made = to.rebuild(expr, operands);
    sources_.emplace(made, expr);
  } else {
    for (std::uint32_t at = 0; at < parts.variables.size(); ++at) {
      inner.values[parts.variables[at]] = to.apply(function({expr, at}), outer);
    }
    made = translate(parts.body, polarity, inner);
  }
  // So a formula that is both assumed and claimed needs no trigger.
  if (!free_variables(expr).empty()) return made;
  return polarity == Polarity::Assumed ? to.conjunction({holds(), made})
                                       : to.disjunction({holds(), made});
}

Exprs Skolemisation::bind_afresh(std::span<const Expr> variables, Scope& scope) {
  Exprs fresh;
  for (const Expr variable : variables) {
    fresh.push_back(query_.formulas.bound(original_.formulas.sort_of(variable), next_level_++));
    scope.values[variable] = fresh.back();
  }
  return fresh;
}

// A quantifier within a term is named by its predicate, which gets its meaning from an axiom.
void Skolemisation::define(Expr quantifier) {
  if (is_defined_[index(quantifier)]) return;
  is_defined_[index(quantifier)] = true;
  smt::Formulas& to = query_.formulas;
  Scope scope;
  const Exprs variables = bind_afresh(free_variables(quantifier), scope);
  const Expr holds = to.apply(function({quantifier}), variables);
  const Expr forward = to.implies(holds, translate(quantifier, Polarity::Assumed, scope));
  const Expr back = to.implies(translate(quantifier, Polarity::Denied, scope), holds);
  definitions_.push_back(to.forall(variables, to.conjunction({forward, back}), {{holds}}));
}

}  // namespace b17::find_proofs
