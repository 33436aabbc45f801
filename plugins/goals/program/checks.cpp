#include "program/checks.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "program/parts.hpp"

namespace b17::goals {

void Checks::require(GoalSite site, const Condition& condition, const Scope& scope) {
  const Conjunct& first = condition.conjuncts.front();
  if (condition.conjuncts.size() == 1) {
    site.text = first.text;
    path_.prove(std::move(site), scope.close(first.claim));
    return;
  }
  const Conjunct& second = condition.conjuncts.back();
  site.text =
      condition.text.empty() ? fmt::format("(and {} {})", first.text, second.text) : condition.text;
  Splitter splitter;
  if (path_.explains()) {
    splitter = [parts = std::vector<GoalPart>{{first.text, {}, scope.close(first.claim)},
                                              {second.text, {}, scope.close(second.claim)}}] {
      return parts;
    };
  }
  path_.prove(std::move(site), scope.close(first.claim && second.claim), std::move(splitter));
}

void Checks::application(const ir::Expr& expr, const Formulas& arguments, const Scope& scope) {
  const ir::Callee& callee = expr.as<ir::Apply>()->callee;
  const ir::Function& function = path_.translator().functions().of(callee);
  Scope inside(function, arguments, scope);

  if (!function.preconditions.empty()) {
    const Arguments written(Arguments(path_.module()), expr.origin);
    std::string text;
    for (const ir::Expr& clause : function.preconditions) {
      const std::string next = written.text(clause.origin);
      text = text.empty() ? next : fmt::format("(and {} {})", text, next);
    }
    const Formula claim = scope.close(path_.translator().all_of(function.preconditions, inside));
    path_.prove({.family = Family::Pre,
                 .node = expr.origin,
                 .text = std::move(text),
                 .runtime = !expr.ghost},
                claim, split_clauses(path_, function.preconditions, inside, written, &scope));
  }
  if (callee.descends) descent(expr.origin, function, inside, scope, !expr.ghost);
}

void Checks::descent(Term call, const ir::Function& callee, Scope& inside, const Scope& scope,
                     bool runtime) {
  const ir::Function& caller = path_.function();
  // Parameters never change, so the caller's measure is the same wherever it is read.
  Formulas parameters;
  for (const Variable* parameter : caller.parameters)
    parameters.push_back(scope.values[parameter->slot]);
  Scope on_entry(caller, parameters, scope);
  const Formula before = path_.translator().value(caller.measure.value(), on_entry);
  const Formula after = path_.translator().value(callee.measure.value(), inside);

  const std::string text = Arguments(Arguments(path_.module()), call).text(callee.measure->origin);
  require({.family = Family::Term, .node = call, .runtime = runtime},
          {{{fmt::format("(<= 0 {})", text), 0 <= after},
            {fmt::format("(< {} {})", text, print(caller.measure->origin)), after < before}}},
          scope);
}

}  // namespace b17::goals
