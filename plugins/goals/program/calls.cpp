// Calls of defs and lemmas. Only their contracts are seen.
#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

void Execution::execute(const ir::Stmt& statement, const ir::Call& call) {
  const ir::Function& callee = translator_.functions().of(call.callee);
  const Term node = statement.origin;
  const std::uint32_t first_goal = path_.goal_count();
  Scope contract(callee, path_.evaluate(call.arguments), path_.scope());

  const Arguments written(Arguments(path_.module()), node);
  for (const ir::Expr& clause : callee.preconditions) {
    const Formula claim = translator_.value(clause, contract);
    path_.prove({.family = Family::Pre,
                 .node = node,
                 .clause = clause.origin,
                 .text = written.text(clause.origin),
                 .runtime = !statement.ghost},
                claim, split_clauses(path_, {&clause, 1}, contract, written));
  }
  // A def's `ensures` speaks only of runs that return, so it doesn't rest on termination. A
  // lemma's does, as one of the lemma's own goals.
  const std::uint32_t basis = path_.basis_since(first_goal, callee.instance.item);
  if (call.callee.descends) {
    checks_.descent(node, callee, contract, path_.scope(), !statement.ghost);
  }

  for (std::size_t i = 0; i < call.results.size(); ++i) {
    contract.values[callee.results[i]->slot] = path_.havoc(*call.results[i], node);
  }
  for (const ir::Expr& clause : callee.postconditions) {
    path_.assume(translator_.value(clause, contract), Fact::Source::Callee, node, basis);
  }
}

void Execution::execute(const ir::Stmt& statement, const ir::CallForAll& quantified) {
  const ir::Call& call = quantified.call;
  const ir::Function& lemma = translator_.functions().of(call.callee);
  const std::uint32_t first_goal = path_.goal_count();
  Scope& scope = path_.scope();
  const Formulas binders = translator_.bind(quantified.binders, scope);
  const Scope::Within inside(scope, binders);
  Scope contract(lemma, path_.evaluate(call.arguments), scope);

  const Formula premise = translator_.all_of(lemma.preconditions, contract);
  if (call.callee.descends) {
    const Scope::Within admitted(scope, premise);
    checks_.descent(quantified.call_origin, lemma, contract, scope, false);
  }
  const Formula conclusion = translator_.all_of(lemma.postconditions, contract);
  path_.assume(forall(binders, implies(premise, conclusion)), Fact::Source::Callee,
               statement.origin, path_.basis_since(first_goal, lemma.instance.item));
}

}  // namespace b17::goals
