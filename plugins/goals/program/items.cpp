// An item's contract, and the exits from its body.
#include <utility>

#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

Execution::Execution(Translator& translator, bool explain)
    : path_(translator, translator.functions().own(), explain),
      checks_(path_),
      translator_(translator),
      theory_(translator.theory()),
      function_(path_.function()) {
  path_.scope().observer = &checks_;
}

Execution::Execution(Translator& translator, const ir::Function& callee, FactId facts)
    : path_(translator, callee, false),
      checks_(path_),
      translator_(translator),
      theory_(translator.theory()),
      function_(callee) {
  path_.scope().observer = &checks_;
  path_.state().facts = facts;
}

void Execution::run() {
  check_item();
  path_.complete_bases();
  path_.set_counting_apart();
}

void Execution::check_item() {
  for (const Variable* parameter : function_.parameters) {
    theory_.set().parameters.push_back(path_.havoc(*parameter, parameter->declaration));
  }
  for (const ir::Expr& clause : function_.preconditions) {
    path_.assume(path_.evaluate(clause), Fact::Source::Requires, clause.origin);
  }
  check_postconditions_defined();
  if (function_.measure) path_.evaluate(*function_.measure);
  if (function_.panic_condition) path_.evaluate(*function_.panic_condition);
  if (function_.steps != nullptr)
    path_.define(*function_.steps, theory_.number(0), function_.instance.item->declaration);
  if (function_.definition) check_definition();
  if (!function_.body) return;

  if (theory_.encoding().laws) assume_induction_hypothesis();
  execute(*function_.body);
  const Item& item = *function_.instance.item;
  if (path_.state().reachable) leave(item.def ? item.def : item.declaration);
}

// Each clause may count on those before it, and `cost` on them all unless a panic can cut them off.
// None of this reaches the body.
void Execution::check_postconditions_defined() {
  Path::State entry = path_.state();
  const bool may_panic = function_.instance.item->effects.panic;
  const auto check_bound = [&] {
    path_.evaluate(function_.cost.value());
    if (function_.instance.item->is_extern) check_assumed_cost();
  };
  if (function_.cost && may_panic) check_bound();
  for (const Variable* result : function_.results) path_.havoc(*result, result->declaration);
  for (const ir::Expr& clause : function_.postconditions) {
    path_.assume(path_.evaluate(clause), Fact::Source::Condition, clause.origin);
  }
  if (function_.cost && !may_panic) check_bound();
  path_.state() = std::move(entry);
}

void Execution::check_definition() {
  const ir::Expr& definition = function_.definition.value();
  const std::uint32_t first_goal = path_.goal_count();
  const Formula value = path_.evaluate(definition);
  charge(function_.definition_charges, definition.origin, first_goal);
  for (const Variable* result : function_.results) {
    path_.assign(*result, value, definition.origin, first_goal);
  }
  leave(definition.origin);
}

void Execution::leave(Term exit) {
  // The clauses may apply members of the group too.
  if (theory_.encoding().is_b17_2 && !function_.group.empty()) {
    for (const ir::Expr& clause : function_.postconditions) path_.evaluate(clause, Mode::Assumed);
    if (function_.cost) path_.evaluate(*function_.cost, Mode::Assumed);
    checks_.assume_descents(exit);
  }
  for (const ir::Expr& clause : function_.postconditions) {
    prove_clause({.family = Family::Post, .node = exit, .clause = clause.origin}, clause,
                 Mode::Assumed);
  }
  check_cost(exit);
  path_.state().reachable = false;
}

std::uint32_t Execution::prove_clause(GoalSite site, const ir::Expr& clause, Mode mode) {
  const Formula claim = path_.evaluate(clause, mode);
  site.text = path_.show(written(clause));
  return path_.prove(std::move(site), claim,
                     split_clauses(path_, {&clause, 1}, path_.scope(), Arguments(path_.module())));
}

}  // namespace b17::goals
