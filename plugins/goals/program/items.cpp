// An item's contract, and the exits from its body.
#include <utility>

#include "program/execution.hpp"
#include "program/parts.hpp"

namespace b17::goals {

Execution::Execution(Translator& translator, const Item& item, bool explain)
    : path_(translator, item, explain),
      definedness_(path_),
      translator_(translator),
      theory_(translator.theory()),
      module_(translator.module()),
      item_(item),
      code_(item.kind == Kind::Spec ? Mode::Runtime : Mode::Ghost) {
  path_.scope().observer = &definedness_;
}

void Execution::run() {
  for (const Variable* parameter : item_.parameters) {
    theory_.set().parameters.push_back(path_.forget(*parameter, parameter->declaration));
  }
  for (const Term clause : item_.preconditions) {
    path_.assume(path_.evaluate(clause, Mode::Ghost), Fact::Source::Requires, clause);
  }
  check_postconditions_defined();
  if (item_.measure) path_.evaluate(item_.measure, Mode::Ghost);
  if (!item_.body) return;

  if (item_.kind == Kind::GhostFn) {
    path_.evaluate(item_.body[1], Mode::Ghost);
    return;
  }
  statements(item_.body.operands());
  if (path_.state().reachable) leave(item_.declaration);
}

// Each clause may count on those before it. None of this reaches the body.
void Execution::check_postconditions_defined() {
  Path::State entry = path_.state();
  for (const Variable* result : item_.results) path_.forget(*result, result->declaration);
  for (const Term clause : item_.postconditions) {
    path_.assume(path_.evaluate(clause, Mode::Ghost), Fact::Source::Condition, clause);
  }
  path_.state() = std::move(entry);
}

void Execution::leave(Term exit) {
  for (const Term clause : item_.postconditions) {
    prove_clause({.family = Family::Post, .node = exit, .clause = clause}, clause, Mode::Assumed);
  }
  path_.state().reachable = false;
}

std::uint32_t Execution::prove_clause(GoalSite site, Term clause, Mode mode) {
  const Formula claim = path_.evaluate(clause, mode);
  site.text = print(clause);
  return path_.prove(std::move(site), claim,
                     split_clauses(path_, {clause}, path_.scope(), Arguments(module_)));
}

}  // namespace b17::goals
