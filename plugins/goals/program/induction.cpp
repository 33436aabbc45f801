// A lemma with an empty body is tried by strong induction on its measure.
#include "program/execution.hpp"
#include "program/measures.hpp"

namespace b17::goals {
namespace {

bool applies_a_recursive_function(const ir::Exprs& clauses) {
  bool found = false;
  for (const ir::Expr& clause : clauses) {
    ir::walk(clause, [&](const ir::Expr& expr) {
      const auto* apply = expr.as<ir::Apply>();
      if (apply == nullptr) return;
      const Item& applied = *apply->callee.instance.item;
      found = found || (applied.kind == Kind::GhostFn && applied.recursive);
    });
  }
  return found;
}

}  // namespace

// The measure of a lemma of B17-2 that has none written.
Formulas Execution::sizes_of_parameters(const Scope& scope) {
  Formulas sizes;
  for (const Variable* parameter : function_.parameters) {
    const Type type = parameter->type;
    const Formula value = scope.values[parameter->slot];
    if (type.is_integer()) sizes.push_back(value);
    if (type.is_sequence()) sizes.push_back(theory_.length(value));
    if (type.kind() == TypeKind::Data) sizes.push_back(theory_.rank(type, value));
  }
  return sizes;
}

// It is what `(forall (…) (call SELF …))` would give, for just the arguments that descend. As with
// any call of the lemma, it rests on all the lemma's own goals.
void Execution::assume_induction_hypothesis() {
  const Item& lemma = *function_.instance.item;
  if (lemma.kind != Kind::Lemma || !function_.body->statements.empty()) return;
  const bool is_b17_2 = theory_.encoding().is_b17_2;
  if (!function_.measure && !(is_b17_2 && function_.group.empty() &&
                              applies_a_recursive_function(function_.postconditions))) {
    return;
  }
  const auto measure_in = [&](Scope& scope) {
    scope.mode = Mode::Assumed;
    return function_.measure ? parts_of_measure(translator_.value(*function_.measure, scope))
                             : sizes_of_parameters(scope);
  };
  const Formulas before = measure_in(path_.scope());
  if (before.empty()) return;

  // It must fire on every application that unfolding makes, and start no unfolding of its own.
  const Translator::OutOfFuel without_unfolding(translator_);
  Scope smaller(function_);
  const Formulas parameters = translator_.bind(function_.parameters, smaller);
  const Scope::Within inside(smaller, parameters);
  Formulas premises = translator_.conditions_of(function_, smaller);
  const Formulas after = measure_in(smaller);
  premises.push_back(is_b17_2 ? is_lower(after, before) : below(after.front(), before.front()));
  const Formula conclusion = translator_.all_of(function_.postconditions, smaller);
  path_.assume(forall(parameters, implies(theory_.all_of(premises), conclusion)),
               Fact::Source::Callee, lemma.declaration, path_.add_basis({.item = &lemma}));
}

}  // namespace b17::goals
