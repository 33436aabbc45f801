// Calls of defs and lemmas. Only their contracts are seen.
#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

void Execution::call(Term term, Terms bindings) {
  const Item& callee = *module_.meaning(term).item;
  const bool runtime = callee.kind == Kind::Spec;
  const std::uint32_t first_goal = path_.goal_count();
  path_.scope().mode = runtime ? Mode::Runtime : Mode::Ghost;
  Scope contract(callee, translator_.values(term.children(2), path_.scope()), path_.scope());

  const Arguments written(Arguments(module_), term);
  for (const Term clause : callee.preconditions) {
    const Formula claim = translator_.value(clause, contract);
    path_.prove({.family = Family::Pre,
                 .node = term,
                 .clause = clause,
                 .text = written.text(clause),
                 .runtime = runtime},
                claim, split_clauses(path_, {clause}, contract, written));
  }
  // A def's `ensures` speaks only of runs that return, so it doesn't rest on termination. A
  // lemma's does, as one of the lemma's own goals.
  const std::uint32_t basis = path_.basis_since(first_goal, &callee);
  if (&callee == &item_) definedness_.descent(term, contract, path_.scope(), runtime);

  for (std::size_t i = 0; i < bindings.size(); ++i) {
    contract.values[callee.results[i]->slot] = path_.forget(module_.variable(bindings[i][0]), term);
  }
  for (const Term clause : callee.postconditions) {
    path_.assume(translator_.value(clause, contract), Fact::Source::Callee, term, basis);
  }
}

void Execution::forall_statement(Term term) {
  const Term application = term[2];
  const Item& lemma = *module_.meaning(application).item;
  const std::uint32_t first_goal = path_.goal_count();
  Scope& scope = path_.scope();
  const Formulas binders = translator_.bind(term[1], scope);
  const Scope::Within inside(scope, binders);
  scope.mode = Mode::Ghost;
  Scope contract(lemma, translator_.values(application.children(2), scope), scope);

  const Formula premise = translator_.all_of(lemma.preconditions, contract);
  if (&lemma == &item_) {
    const Scope::Within admitted(scope, premise);
    definedness_.descent(application, contract, scope, false);
  }
  const Formula conclusion = translator_.all_of(lemma.postconditions, contract);
  path_.assume(forall(binders, implies(premise, conclusion)), Fact::Source::Callee, term,
               path_.basis_since(first_goal, &lemma));
}

}  // namespace b17::goals
