// `seq-build` and `iset-of`. Each becomes a function of all the variables that its body captures,
// and bodies of the same shape share one function.
#include <algorithm>
#include <unordered_set>

#include "program/translator.hpp"

namespace b17::goals {
namespace {

// In order of first use.
std::vector<const Variable*> free_variables(const Module& module, Term body) {
  std::vector<const Variable*> free;
  std::unordered_set<const Variable*> seen;
  walk(body, [&](Term term) {
    const Variable* variable = module.meaning(term).variable;
    if (variable == nullptr || !term.is_atom()) return;
    // One that the body binds is first seen at its Name.
    if (seen.insert(variable).second && term.kind() == Kind::Variable) free.push_back(variable);
  });
  return free;
}

Formulas values_of(const std::vector<const Variable*>& variables, const Scope& scope) {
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

Formula Translator::build_sequence(Term term, Scope& scope) {
  const Formula count = value(term[1], scope);
  if (scope.observer != nullptr) scope.observer->operation(term, {count}, scope);

  const Variable& binder = module_.variable(term[2][1][0]);
  const Term body = term[2][2];
  const auto used = free_variables(module_, body);
  if (std::ranges::find(used, &binder) == used.end()) {
    const Scope::Within reached(scope, 0 < count);
    const Formula constant = value(body, scope);
    return theory_.sequences(theory_.sequence_sort(constant.sort())).repeat(count, constant);
  }

  if (scope.observer != nullptr) {
    const Formula index = scope.values[binder.slot] = theory_.bound(smt::kInt, scope.level);
    const Scope::Within inside(scope, Formulas{index});
    const Scope::Within in_range(scope, below(index, count));
    value(body, scope);
  }
  const Comprehension& lifted = lift(term, binder, body, scope);
  Formulas arguments = values_of(lifted.captured, scope);
  arguments.push_back(count);
  return lifted.symbol.apply(arguments);
}

Formula Translator::build_set(Term term, Scope& scope) {
  if (scope.observer != nullptr) {
    const Scope::Within inside(scope, bind(term[1], scope));
    value(term[2], scope);
  }
  const Comprehension& lifted = lift(term, module_.variable(term[1][0][0]), term[2], scope);
  return lifted.symbol.apply(values_of(lifted.captured, scope));
}

const Translator::Comprehension& Translator::lift(Term term, const Variable& binder, Term body,
                                                  const Scope& scope) {
  if (const auto known = comprehensions_.find(term); known != comprehensions_.end())
    return known->second;
  Comprehension lifted{.captured = free_variables(module_, body)};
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
  const Formula own = abstract(binder);
  const Formula translated = value(body, inside);

  smt::Exprs shape = exprs(parameters);
  shape.insert(shape.end(), {own, translated});
  const auto [known, is_new] = comprehension_symbols_.try_emplace({term.kind(), std::move(shape)});
  if (is_new) {
    known->second = term.kind() == Kind::SeqBuild ? define_sequence(parameters, own, translated)
                                                  : define_set(parameters, own, translated);
    if (term.kind() == Kind::IsetOf) {
      built_sets_.emplace(known->second.id(), BuiltSet{term, lifted.captured, inside});
    }
  }
  lifted.symbol = known->second;
  return comprehensions_.emplace(term, std::move(lifted)).first->second;
}

Symbol Translator::define_sequence(Formulas parameters, Formula index, Formula body) {
  // The level after the index's. The body may bind it again, but doesn't mention this one.
  const Formula count = theory_.bound(smt::kInt, static_cast<std::uint32_t>(parameters.size() + 1));
  parameters.push_back(count);
  const Symbol symbol = theory_.declare(Builtin::None, "seq-build", sorts_of(parameters),
                                        theory_.sequence_sort(body.sort()));
  const Formula built = symbol.apply(parameters);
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
