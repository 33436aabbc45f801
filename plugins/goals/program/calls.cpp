// Calls of defs and lemmas. Only their contracts are seen.
#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

void Execution::execute(const ir::Stmt& statement, const ir::Call& call) {
  if (call.callee.intrinsic != ir::Intrinsic::None) return execute_intrinsic(statement, call);
  const ir::Function& callee = translator_.functions().of(call.callee);
  const Term node = statement.origin;
  const std::uint32_t first_goal = path_.goal_count();
  const Formulas arguments = path_.evaluate(call.arguments);
  Scope contract(callee, arguments, path_.scope());

  const Arguments given(Arguments(path_.module()), node);
  for (const ir::Expr& clause : callee.preconditions) {
    const Formula claim = translator_.value(clause, contract);
    path_.prove({.family = Family::Pre,
                 .node = node,
                 .clause = clause.origin,
                 .text = path_.show(given.text(clause)),
                 .runtime = !statement.ghost},
                claim, split_clauses(path_, {&clause, 1}, contract, given));
  }
  // A def's `ensures` speaks only of runs that return, so it doesn't rest on termination. A
  // lemma's does, as one of the lemma's own goals.
  const Item& item = *callee.instance.item;
  const std::uint32_t basis =
      path_.with_ghost_types(path_.basis_since(first_goal, &item), statement.ghost);
  path_.basis(basis).must_return = statement.ghost && item.kind == Kind::Spec;
  if (call.callee.descends) {
    checks_.descent(node, callee, contract, path_.scope(), !statement.ghost);
  }
  if (item.effects.panic) {
    if (function_.panic_condition) check_panic(statement, callee, contract);
    charge(statement, first_goal);
    check_cost_of_panic(node, callee, contract);
  }

  for (std::size_t i = 0; i < call.results.size(); ++i) {
    contract.values[callee.results[i]->slot] = path_.havoc(*call.results[i], node);
  }
  for (const ir::Expr& clause : callee.postconditions) {
    path_.assume(translator_.value(clause, contract), Fact::Source::Callee, node, basis);
  }
  // The bound of a callee that can't panic may read its results.
  if (!item.effects.panic) charge(statement, first_goal);
  if (!theory_.encoding().is_b17_2 || !item.is_function() || call.results.empty()) return;
  const Formulas applied =
      Translator::results_in(callee, translator_.application(callee, arguments));
  for (std::size_t i = 0; i < applied.size(); ++i) {
    path_.assume(equal(path_.scope().values[call.results[i]->slot], applied[i]),
                 Fact::Source::Definition, node);
  }
}

void Execution::check_panic(const ir::Stmt& statement, const ir::Function& callee,
                            Scope& contract) {
  const ir::Expr& own = function_.panic_condition.value();
  Conjunct allowed{written(own), path_.evaluate(own, Mode::Assumed)};
  if (const auto& theirs = callee.panic_condition) {
    const Arguments given(Arguments(path_.module()), statement.origin);
    allowed = {build::binary(Kind::Implies, given.text(*theirs), allowed.text),
               implies(translator_.value(*theirs, contract), allowed.claim)};
  }
  checks_.require({.family = Family::Panic, .node = statement.origin}, {{allowed}}, path_.scope());
}

void Execution::execute(const ir::Stmt& statement, const ir::CallForAll& quantified) {
  const ir::Call& call = quantified.call;
  const ir::Function& lemma = translator_.functions().of(call.callee);
  const std::uint32_t first_goal = path_.goal_count();
  Scope& scope = path_.scope();
  const Formulas binders = translator_.bind(quantified.binders, scope);
  const Scope::Within inside(scope, binders);
  const Formula typed = translator_.guard(quantified.binders, scope);
  const Scope::Within in_range(scope, typed);
  const Formula chosen = quantified.guard ? path_.evaluate(*quantified.guard) : theory_.truth(true);
  const Scope::Within limited(scope, chosen);
  Scope contract(lemma, path_.evaluate(call.arguments), scope);

  const Formula premise = translator_.all_of(lemma.preconditions, contract);
  if (call.callee.descends) {
    const Scope::Within admitted(scope, premise);
    checks_.descent(quantified.call_origin, lemma, contract, scope, false);
  }
  const Formula conclusion = translator_.all_of(lemma.postconditions, contract);
  path_.assume(forall(binders, implies(typed && chosen && premise, conclusion)),
               Fact::Source::Callee, statement.origin,
               path_.with_ghost_types(path_.basis_since(first_goal, lemma.instance.item)));
}

}  // namespace b17::goals
