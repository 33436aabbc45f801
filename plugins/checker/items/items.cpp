// Specs, defs, ghost-fns and lemmas.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "constructs/expressions.hpp"
#include "constructs/statements.hpp"
#include "names/scope.hpp"
#include "passes.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

std::vector<const Variable*> add_variables(Context& context, Item& item, Terms bindings,
                                           Variable::Role role, TypeUse use) {
  const Mode mode = use == TypeUse::Ghost ? Mode::Ghost : Mode::Runtime;
  std::vector<const Variable*> variables;
  for (const Term binding : bindings) {
    const Type type = resolve_type(context, view::Binding(binding).type, use);
    variables.push_back(
        &add_variable(context.module, item, view::Binding(binding).name, type, role, mode));
  }
  return variables;
}

Effects declared_effects(Term clause) {
  Effects effects;
  for (const Term word : clause.operands()) {
    effects.alloc = effects.alloc || word.text() == "alloc";
    effects.panic = effects.panic || word.text() == "panic";
    effects.io = effects.io || word.text() == "io";
    effects.diverge = effects.diverge || word.text() == "diverge";
  }
  return effects;
}

void collect_clauses(Item& item, Term declaration) {
  const auto append = [](std::vector<Term>& clauses, Term part) {
    for (const Term clause : part.operands()) clauses.push_back(clause);
  };
  for (const Term part : declaration.children()) {
    if (part.kind() == Kind::Requires) append(item.preconditions, part);
    if (part.kind() == Kind::Ensures) {
      append(declaration == item.def ? item.promises : item.postconditions, part);
    }
    if (part.kind() == Kind::Panics) item.panic_condition = view::Unary(part).operand;
    if (part.kind() == Kind::Cost) item.cost = view::Unary(part).operand;
    if (part.kind() == Kind::Effects) item.effects = declared_effects(part);
    if (part.kind() == Kind::Decreases) item.measure = view::Unary(part).operand;
    if (part.kind() == Kind::Body) item.body = part;
  }
}

void report_missing_return(Context& context, const Item& spec) {
  Diagnostic& diagnostic = context.reporter.error(
      spec.body, kMissingReturn, fmt::format("`{}` can run off its end", spec.name),
      "end every path with `return` or `panic`; that includes the path after any loop");
  if (spec.results.empty()) {
    const auto last = spec.body.span().end - 1;
    diagnostic.suggestions.push_back({last, last, " (return)"});
  }
}

}  // namespace

void read_clauses(Item& item) {
  collect_clauses(item, item.declaration);
  if (item.def) collect_clauses(item, item.def);
}

void declare_signature(Context& context, Item& item) {
  read_clauses(item);
  const view::Signature signature(item.declaration);
  const auto add_parameters = [&](TypeUse use) {
    item.parameters =
        add_variables(context, item, signature.parameters, Variable::Role::Parameter, use);
  };
  switch (as_item(item.kind)) {
    case ItemKind::Spec:
      add_parameters(TypeUse::SpecParameter);
      item.results = add_variables(context, item, signature.result.operands(),
                                   Variable::Role::Result, TypeUse::Runtime);
      return;
    case ItemKind::GhostFn:
      add_parameters(TypeUse::Ghost);
      item.result_type = resolve_type(context, signature.result, TypeUse::Ghost);
      return;
    case ItemKind::Lemma:
      add_parameters(TypeUse::Ghost);
      return;
    case ItemKind::Def:
    case ItemKind::Data:
      throw Fault(fmt::format("`{}` has no signature", item.name));
  }
}

void check_item(Context& context, Item& item) {
  Scope scope(context, item);
  Expressions ghost(context, scope, Mode::Ghost);
  for (const Variable* parameter : item.parameters)
    scope.introduce(*item.variables[parameter->slot]);
  for (const Term clause : item.preconditions) ghost.expect_bool(clause);
  {
    // Only `ensures` can name the results. Without one they are in sight nowhere.
    const Term ensures = item.declaration.find(Kind::Ensures);
    const Scope::Block results(scope, ensures ? ensures : item.declaration);
    for (const Variable* result : item.results) {
      scope.introduce(*item.variables[result->slot], ensures ? ensures.head() : item.declaration);
    }
    for (const Term clause : item.postconditions) ghost.expect_bool(clause);
  }
  if (item.measure) ghost.expect_integer(item.measure);
  if (!item.body) return;

  if (item.kind == Kind::GhostFn) {
    ghost.expect(view::Unary(item.body).operand, item.result_type);
    return;
  }
  Statements(context, scope, item).block(item.body, item.body.operands());
  if (item.kind == Kind::Spec && std::ranges::all_of(item.body.operands(), falls_through)) {
    report_missing_return(context, item);
  }
}

}  // namespace b17::checker
