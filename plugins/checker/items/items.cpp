// Specs, defs, ghost-fns and lemmas.
#include <fmt/core.h>

#include <vector>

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
    const Type type = resolve_type(context, binding[1], use);
    variables.push_back(&add_variable(context.module, item, binding[0], type, role, mode));
  }
  return variables;
}

void collect_clauses(Item& item, Term declaration) {
  const auto append = [](std::vector<Term>& clauses, Term part) {
    for (const Term clause : part.operands()) clauses.push_back(clause);
  };
  for (const Term part : declaration.children()) {
    if (part.kind() == Kind::Requires) append(item.preconditions, part);
    if (part.kind() == Kind::Ensures) append(item.postconditions, part);
    if (part.kind() == Kind::Decreases) item.measure = part[1];
    if (part.kind() == Kind::Body) item.body = part;
  }
}

Effects declared_effects(Term spec) {
  Effects effects;
  for (const Term word : spec.find(Kind::Effects).operands()) {
    effects.alloc = effects.alloc || word.text() == "alloc";
    effects.panic = effects.panic || word.text() == "panic";
    effects.io = effects.io || word.text() == "io";
  }
  return effects;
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

void declare_signature(Context& context, Item& item) {
  const Term declaration = item.declaration;
  collect_clauses(item, declaration);
  if (item.def) collect_clauses(item, item.def);

  const Terms parameters = declaration[2].children(item.kind == Kind::GhostFn ? 0 : 1);
  item.parameters =
      add_variables(context, item, parameters, Variable::Role::Parameter,
                    item.kind == Kind::Spec ? TypeUse::SpecParameter : TypeUse::Ghost);
  if (item.kind == Kind::GhostFn) {
    item.result_type = resolve_type(context, declaration[3], TypeUse::Ghost);
  } else if (item.kind == Kind::Spec) {
    item.results = add_variables(context, item, declaration[3].operands(), Variable::Role::Result,
                                 TypeUse::Runtime);
    item.effects = declared_effects(declaration);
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
    ghost.expect(item.body[1], item.result_type);
    return;
  }
  const bool reaches_end = Statements(context, scope, item).block(item.body, item.body.operands());
  if (reaches_end && item.kind == Kind::Spec) report_missing_return(context, item);
}

}  // namespace b17::checker
