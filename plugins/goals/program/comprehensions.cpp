// `seq-build` and `iset-of`. Each becomes a function of all the variables that its body captures,
// and bodies of the same shape share one function.
#include <algorithm>
#include <unordered_set>

#include "program/goal_text.hpp"
#include "program/patterns.hpp"
#include "program/translator.hpp"

namespace b17::goals {
namespace {

void add_bound_by(const ir::Expr& expr, std::unordered_set<const Variable*>& bound) {
  if (const auto* quantifier = expr.as<ir::Quantifier>()) {
    bound.insert(quantifier->binders.begin(), quantifier->binders.end());
  } else if (const auto* cases = expr.as<ir::Cases>()) {
    for (const auto& arm : cases->arms) {
      for (const Variable* variable : variables_of(arm.pattern)) bound.insert(variable);
    }
  } else if (const auto* sequence = expr.as<ir::BuildSequence>()) {
    bound.insert(sequence->index);
  } else if (const auto* set = expr.as<ir::BuildSet>()) {
    bound.insert(set->member);
  }
}

// In order of first use.
ir::Variables free_variables(const ir::Expr& body) {
  ir::Variables free;
  std::unordered_set<const Variable*> seen;
  ir::walk(body, [&](const ir::Expr& expr) {
    add_bound_by(expr, seen);
    const auto* read = expr.as<ir::Read>();
    if (read != nullptr && seen.insert(read->variable).second) free.push_back(read->variable);
  });
  return free;
}

Formulas values_of(const ir::Variables& variables, const Scope& scope) {
  Formulas values;
  values.reserve(variables.size() + 1);
  for (const Variable* variable : variables) values.push_back(scope.values[variable->slot]);
  return values;
}

std::vector<smt::SortId> sorts_of(const Formulas& formulas) {
  std::vector<smt::SortId> sorts;
  sorts.reserve(formulas.size());
  for (const Formula formula : formulas) sorts.push_back(formula.sort());
  return sorts;
}

}  // namespace

Formula Translator::translate(const ir::Expr& expr, const ir::BuildSequence& build, Scope& scope) {
  const Formula first = build.first ? value(*build.first, scope) : Formula();
  Formula count = value(*build.count, scope);
  if (build.is_closed) count = count + 1;
  if (build.first) count = count - first;
  if (scope.checks()) {
    build::Node text = build::plus(written(*build.count), build.is_closed ? 1 : 0);
    if (build.first) text = build::binary(Kind::Subtract, text, written(*build.first));
    const bool is_i64 = !build.first && !build.is_closed && is_within_i64(build.count->type);
    scope.observer->require({.family = Family::Bounds, .node = expr.origin, .runtime = !expr.ghost},
                            is_length(expr.type, {text, count}, is_i64), scope);
  }

  const Variable& binder = *build.index;
  const ir::Expr& body = *build.element;
  const auto used = free_variables(body);
  if (std::ranges::find(used, &binder) == used.end()) {
    const Scope::Within reached(scope, 0 < count);
    const Formula constant = value(body, scope);
    return theory_.sequences(theory_.sequence_sort(constant.sort())).repeat(count, constant);
  }

  if (scope.observer != nullptr) {
    const Formula index = scope.values[binder.slot] = theory_.bound(smt::kInt, scope.level);
    const Scope::Within inside(scope, Formulas{index});
    const Scope::Within in_range(scope, below(build.first ? index - first : index, count));
    value(body, scope);
  }
  const Comprehension& lifted = lift(expr, binder, body, scope);
  Formulas arguments = values_of(lifted.captured, scope);
  if (build.first) arguments.push_back(first);
  arguments.push_back(count);
  return lifted.symbol.apply(arguments);
}

Formula Translator::translate(const ir::Expr& expr, const ir::BuildSet& build, Scope& scope) {
  if (scope.observer != nullptr) {
    const Scope::Within inside(scope, bind({build.member}, scope));
    const Scope::Within in_range(scope, guard({build.member}, scope));
    value(*build.condition, scope);
  }
  const Comprehension& lifted = lift(expr, *build.member, *build.condition, scope);
  return lifted.symbol.apply(values_of(lifted.captured, scope));
}

const Translator::Comprehension& Translator::lift(const ir::Expr& expr, const Variable& binder,
                                                  const ir::Expr& body, const Scope& scope) {
  if (const auto known = comprehensions_.find(&expr); known != comprehensions_.end())
    return known->second;
  Comprehension lifted{.captured = free_variables(body)};
  std::erase(lifted.captured, &binder);

  Scope inside = scope;
  inside.observer = nullptr;
  inside.level = 0;
  const auto abstract = [&](const Variable& variable) {
    return inside.values[variable.slot] =
               theory_.bound(theory_.sort(variable.type), inside.level++);
  };
  Formulas parameters;
  for (const Variable* variable : lifted.captured) parameters.push_back(abstract(*variable));
  const auto* sequence = expr.as<ir::BuildSequence>();
  const bool has_first = sequence != nullptr && sequence->first;
  if (has_first) parameters.push_back(theory_.bound(smt::kInt, inside.level++));
  const Formula own = abstract(binder);
  if (has_first) inside.values[binder.slot] = parameters.back() + own;
  Formula translated = value(body, inside);
  if (sequence == nullptr) translated = guard({&binder}, inside) && translated;

  smt::Exprs shape = exprs(parameters);
  shape.insert(shape.end(), {own, translated});
  const auto* set = expr.as<ir::BuildSet>();
  const auto [known, is_new] =
      comprehension_symbols_.try_emplace({set != nullptr, std::move(shape)});
  if (is_new && set != nullptr) {
    known->second = define_set(parameters, own, translated);
    built_sets_.emplace(known->second.id(), BuiltSet{set, lifted.captured, inside});
  } else if (is_new) {
    known->second = define_sequence(parameters, own, translated);
  }
  lifted.symbol = known->second;
  return comprehensions_.emplace(&expr, std::move(lifted)).first->second;
}

Symbol Translator::define_sequence(Formulas parameters, Formula index, Formula body) {
  // The level after the index's. The body may bind it again, but doesn't mention this one.
  const Formula count = theory_.bound(smt::kInt, static_cast<std::uint32_t>(parameters.size() + 1));
  parameters.push_back(count);
  const Symbol symbol = theory_.declare(Builtin::None, "seq-build", sorts_of(parameters),
                                        theory_.sequence_sort(body.sort()));
  const Formula built = symbol.apply(parameters);
  definitions_.built_sequences.emplace(symbol.id(), BuiltSequence{parameters, index, body});
  theory_.axiom(
      "length of a seq-build", {symbol},
      forall(parameters, implies(0 <= count, equal(theory_.length(built), count)), {{built}}));

  parameters.push_back(index);
  const Formula at = theory_.element(built, index);
  theory_.axiom("element of a seq-build", {symbol},
                forall(parameters, implies(below(index, count), equal(at, body)), {{at}}));
  return symbol;
}

Symbol Translator::define_set(Formulas parameters, Formula member, Formula body) {
  const Symbol symbol = theory_.declare(Builtin::None, "iset-of", sorts_of(parameters),
                                        theory_.collection_sort(member.sort(), smt::kBool));
  const Formula holds = symbol.apply(parameters)[member];
  parameters.push_back(member);
  theory_.axiom("member of an iset-of", {symbol},
                forall(parameters, equal(holds, body), {{holds}}));
  return symbol;
}

}  // namespace b17::goals
