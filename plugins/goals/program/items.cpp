// An item's contract, and the exits from its body.
#include <utility>

#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

Execution::Execution(Translator& translator, bool explain)
    : path_(translator, explain),
      checks_(path_),
      translator_(translator),
      theory_(translator.theory()),
      function_(path_.function()) {
  path_.scope().observer = &checks_;
}

void Execution::run() {
  for (const Variable* parameter : function_.parameters) {
    theory_.set().parameters.push_back(path_.havoc(*parameter, parameter->declaration));
  }
  for (const ir::Expr& clause : function_.preconditions) {
    path_.assume(path_.evaluate(clause), Fact::Source::Requires, clause.origin);
  }
  check_postconditions_defined();
  if (function_.measure) path_.evaluate(*function_.measure);
  if (function_.definition) path_.evaluate(*function_.definition);
  if (!function_.body) return;

  if (theory_.encoding().laws) assume_induction_hypothesis();
  execute(*function_.body);
  if (path_.state().reachable) leave(function_.instance.item->declaration);
}

// Each clause may count on those before it. None of this reaches the body.
void Execution::check_postconditions_defined() {
  Path::State entry = path_.state();
  for (const Variable* result : function_.results) path_.havoc(*result, result->declaration);
  for (const ir::Expr& clause : function_.postconditions) {
    path_.assume(path_.evaluate(clause), Fact::Source::Condition, clause.origin);
  }
  path_.state() = std::move(entry);
}

void Execution::leave(Term exit) {
  for (const ir::Expr& clause : function_.postconditions) {
    prove_clause({.family = Family::Post, .node = exit, .clause = clause.origin}, clause,
                 Mode::Assumed);
  }
  path_.state().reachable = false;
}

std::uint32_t Execution::prove_clause(GoalSite site, const ir::Expr& clause, Mode mode) {
  const Formula claim = path_.evaluate(clause, mode);
  site.text = print(clause.origin);
  return path_.prove(std::move(site), claim,
                     split_clauses(path_, {&clause, 1}, path_.scope(), Arguments(path_.module())));
}

}  // namespace b17::goals
