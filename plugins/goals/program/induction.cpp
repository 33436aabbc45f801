// A lemma with a measure and an empty body is tried by strong induction on that measure.
#include "program/execution.hpp"

namespace b17::goals {

// It is what `(forall (…) (call SELF …))` would give, for just the arguments that descend. As with
// any call of the lemma, it rests on all the lemma's own goals.
void Execution::assume_induction_hypothesis() {
  const Item& lemma = *function_.instance.item;
  if (lemma.kind != Kind::Lemma || !function_.measure || !function_.body->statements.empty())
    return;
  const Formula before = path_.evaluate(*function_.measure, Mode::Assumed);

  // It must fire on every application that unfolding makes, and start no unfolding of its own.
  const Translator::OutOfFuel without_unfolding(translator_);
  Scope smaller(function_);
  const Formulas parameters = translator_.bind(function_.parameters, smaller);
  const Scope::Within inside(smaller, parameters);
  Formulas premises;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    premises.push_back(theory_.typing(function_.parameters[i]->type, parameters[i], smaller.level));
  }
  premises.push_back(translator_.all_of(function_.preconditions, smaller));
  premises.push_back(below(translator_.value(*function_.measure, smaller), before));
  const Formula conclusion = translator_.all_of(function_.postconditions, smaller);
  path_.assume(forall(parameters, implies(theory_.all_of(premises), conclusion)),
               Fact::Source::Callee, lemma.declaration, path_.add_basis({.item = &lemma}));
}

}  // namespace b17::goals
