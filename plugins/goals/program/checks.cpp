#include "program/checks.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "program/measures.hpp"
#include "program/parts.hpp"

namespace b17::goals {
namespace {

build::Node joined(const build::Node& earlier, const build::Node& next) {
  return earlier ? build::binary(Kind::And, earlier, next) : next;
}

}  // namespace

void Checks::require(GoalSite site, const Condition& condition, const Scope& scope) {
  build::Node text;
  Formulas claims;
  std::vector<GoalPart> parts;
  for (const Conjunct& conjunct : condition.conjuncts) {
    text = joined(text, conjunct.text);
    claims.push_back(conjunct.claim);
    if (path_.explains() && condition.conjuncts.size() > 1) {
      parts.push_back({path_.show(conjunct.text), {}, scope.close(conjunct.claim)});
    }
  }
  site.text = path_.show(condition.text ? condition.text : text);
  path_.prove(std::move(site), scope.close(path_.theory().all_of(claims)),
              [shown = std::move(parts)] { return shown; });
}

void Checks::application(const ir::Expr& expr, const Formulas& arguments, const Scope& scope) {
  const ir::Callee& callee = expr.as<ir::Apply>()->callee;
  const ir::Function& function = path_.translator().functions().of(callee);
  Scope inside(function, arguments, scope);

  if (!function.preconditions.empty()) {
    const Arguments given(Arguments(path_.module()), expr.origin);
    build::Node text;
    for (const ir::Expr& clause : function.preconditions) text = joined(text, given.text(clause));
    const Formula claim = scope.close(path_.translator().all_of(function.preconditions, inside));
    path_.prove({.family = Family::Pre,
                 .node = expr.origin,
                 .text = path_.show(text),
                 .runtime = !expr.ghost},
                claim, split_clauses(path_, function.preconditions, inside, given, &scope));
  }
  if (callee.descends) descent(expr.origin, function, inside, scope, !expr.ghost);
}

// Just after its checks an application's contract is a fact, as a call's is. Under a binder it is
// left to the axiom, which has a trigger; but the own group has no axioms.
void Checks::applied(const ir::Expr& expr, const Formulas& arguments, Formula value,
                     const Scope& scope, std::uint32_t first_goal) {
  Translator& translator = path_.translator();
  const ir::Callee& callee = expr.as<ir::Apply>()->callee;
  const ir::Function& function = translator.functions().of(callee);
  const bool is_recursive = translator.functions().is_in_own_group(function);
  if (is_recursive && !callee.descends) return;
  if (is_recursive && &scope == &path_.scope()) note_descent(function, arguments, value, scope);
  if (!scope.checks() || (scope.level > 0 && !is_recursive)) return;

  const Item& item = *function.instance.item;
  const bool has_just_run =
      !expr.ghost && scope.level == 0 && path_.function().instance.item->kind == Kind::Spec;
  const std::uint32_t basis =
      path_.with_ghost_types(path_.basis_since(first_goal, &item), expr.ghost);
  path_.basis(basis).must_return = item.kind == Kind::Spec && !has_just_run;
  Scope inside(function, arguments, scope);
  if (scope.level > 0) inside.observer = nullptr;
  auto source = Fact::Source::Typing;
  for (const Formula fact : translator.promises(function, value, inside)) {
    path_.assume(scope.close(fact), std::exchange(source, Fact::Source::Callee), expr.origin,
                 basis);
  }
}

void Checks::typed(const ir::Expr& expr, Formula value, const Scope& scope,
                   std::uint32_t first_goal) {
  path_.assume(scope.close(path_.theory().typing(expr.type, value, scope.level)),
               Fact::Source::Typing, expr.origin,
               path_.with_ghost_types(path_.basis_since(first_goal), expr.ghost));
}

// Parameters never change, so it is the same wherever it is read.
Formula Checks::own_measure(const Scope& scope) {
  const ir::Function& own = path_.function();
  Formulas parameters;
  for (const Variable* parameter : own.parameters)
    parameters.push_back(scope.values[parameter->slot]);
  Scope on_entry(own, parameters, scope);
  return path_.translator().value(own.measure.value(), on_entry);
}

void Checks::descent(Term call, const ir::Function& callee, Scope& inside, const Scope& scope,
                     bool runtime) {
  const GoalSite site{.family = Family::Term, .node = call, .runtime = runtime};
  const ir::Function& caller = path_.function();
  if (!caller.measure || !callee.measure) {
    return require(site, {{{build::boolean(false), path_.theory().truth(false)}}}, scope);
  }
  const Quantity before{written(*caller.measure), own_measure(scope)};
  const Quantity after{Arguments(Arguments(path_.module()), call).text(*callee.measure),
                       path_.translator().value(*callee.measure, inside)};
  const build::Node falls = build::binary(Kind::Less, after.text, before.text);
  if (!path_.theory().encoding().is_b17_2) {
    return require(site, {{is_not_negative(after), {falls, after.value < before.value}}}, scope);
  }
  // A length or a rank is never negative, so only a number is worth showing as such.
  const bool is_number = before.value.sort() == smt::kInt && after.value.sort() == smt::kInt &&
                         caller.measure->as(ir::Op::Length) == nullptr &&
                         caller.measure->as(ir::Op::Rank) == nullptr;
  if (is_number) {
    return require(site, {{is_not_negative(before), {falls, after.value < before.value}}}, scope);
  }
  require(site, {{{falls, is_lower(after.value, before.value)}}}, scope);
}

// By induction on the measure, a member of the group meets its contract and its equation at all
// lower arguments that it admits.
void Checks::note_descent(const ir::Function& callee, const Formulas& arguments, Formula value,
                          const Scope& scope) {
  const ir::Function& own = path_.function();
  if ((own.postconditions.empty() && !own.cost) || !own.measure || !callee.measure) return;
  Translator& translator = path_.translator();
  const Item& item = *callee.instance.item;
  const bool unfolds = callee.definition && (!item.is_opaque || &item == own.instance.item);
  if (scope.checks() && !unfolds) return;

  Scope inside(callee, arguments, scope);
  inside.observer = nullptr;
  Formulas known = scope.checks() ? Formulas() : translator.promises(callee, value, inside);
  if (unfolds) known.push_back(equal(value, translator.value(*callee.definition, inside)));
  const Formula admitted = translator.admits(callee, inside);
  const Formula descends = is_lower(translator.value(*callee.measure, inside), own_measure(scope));
  const Formula meaning = scope.close(implies(admitted && descends, path_.theory().all_of(known)));
  if (std::ranges::none_of(descents_,
                           [&](const Descent& each) { return each.meaning.is(meaning); })) {
    descents_.push_back({meaning, &item});
  }
}

void Checks::assume_descents(Term exit) {
  for (const auto& [meaning, callee] : descents_) {
    path_.assume(meaning, Fact::Source::Callee, exit,
                 path_.add_basis({.item = callee, .must_return = callee->kind == Kind::Spec}));
  }
}

}  // namespace b17::goals
