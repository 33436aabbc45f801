// The forms that bind variables or decide what is evaluated.
#include "program/translator.hpp"

#include <variant>

#include "b17/errors.hpp"
#include "program/patterns.hpp"

namespace b17::goals {

Formula Translator::value(const ir::Expr& expr, Scope& scope) {
  return std::visit([&](const auto& form) { return this->translate(expr, form, scope); },
                    expr.form);
}

Formulas Translator::values(const ir::Exprs& exprs, Scope& scope) {
  Formulas translated;
  translated.reserve(exprs.size());
  for (const ir::Expr& expr : exprs) translated.push_back(value(expr, scope));
  return translated;
}

Formula Translator::all_of(const ir::Exprs& clauses, Scope& scope) {
  return theory_.all_of(values(clauses, scope));
}

void Translator::note_read(Formula value) {
  if (theory_.encoding().laws) runs_.state(value);
}

Formulas Translator::bind(const ir::Variables& variables, Scope& scope) {
  Formulas binders;
  for (const Variable* variable : variables) {
    const auto level = scope.level + static_cast<std::uint32_t>(binders.size());
    binders.push_back(theory_.bound(theory_.sort(variable->type), level));
    scope.values[variable->slot] = binders.back();
  }
  return binders;
}

// A binder of a frozen subset ranges over its whole sort, also when B17-2 reads it.
Formula Translator::guard(const ir::Variables& binders, const Scope& scope) {
  Formulas typed;
  for (const Variable* binder : binders) {
    if (binder->declaration.tree().subset() != Subset::Two) continue;
    typed.push_back(theory_.typing(binder->type, scope.values[binder->slot], scope.level));
  }
  return theory_.all_of(typed);
}

Formula Translator::translate(const ir::Expr& /*expr*/, const ir::Number& number,
                              Scope& /*scope*/) {
  return theory_.number(number.value);
}

Formula Translator::translate(const ir::Expr& /*expr*/, const ir::Boolean& boolean,
                              Scope& /*scope*/) {
  return theory_.truth(boolean.value);
}

Formula Translator::translate(const ir::Expr& expr, const ir::Read& read, Scope& scope) {
  const Formula bound = scope.values[read.variable->slot];
  if (!bound.exists()) throw Fault("a variable has no value at " + node_id(expr.origin));
  note_read(bound);
  return bound;
}

Formula Translator::translate(const ir::Expr& expr, const ir::Operation& operation, Scope& scope) {
  const auto first_goal = static_cast<std::uint32_t>(theory_.set().goals.size());
  const Formula result = operate(expr, values(operation.operands, scope), scope);
  // The whole's type implies the range of a part. Stated outright, it needs no quantifier.
  if (theory_.encoding().is_b17_2 && scope.checks() && scope.level == 0 &&
      expr.type.is_sized_integer() &&
      is_one_of(operation.op, ir::Op::Element, ir::Op::Project, ir::Op::Last, ir::Op::Lookup)) {
    scope.observer->typed(expr, result, scope, first_goal);
  }
  return result;
}

Formula Translator::translate(const ir::Expr& expr, const ir::ShortCircuit& logic, Scope& scope) {
  const Formula left = value(*logic.left, scope);
  const auto right_if = [&](Formula open) {
    const Scope::Within reached(scope, open);
    return value(*logic.right, scope);
  };
  switch (logic.connective) {
    using enum ir::ShortCircuit::Connective;
    case And:
      return left && right_if(left);
    case Or:
      return left || right_if(!left);
    case Implies:
      return implies(left, right_if(left));
  }
  throw Fault("no formula stands for " + node_id(expr.origin));
}

Formula Translator::translate(const ir::Expr& /*expr*/, const ir::Conditional& choice,
                              Scope& scope) {
  const Formula test = value(*choice.condition, scope);
  const auto branch = [&](Formula taken, const ir::Expr& arm) {
    const Scope::Within reached(scope, taken);
    return value(arm, scope);
  };
  const Formula then = branch(test, *choice.then);
  return ite(test, then, branch(!test, *choice.otherwise));
}

Formula Translator::translate(const ir::Expr& /*expr*/, const ir::Cases& cases, Scope& scope) {
  Matcher matcher(value(*cases.subject, scope));
  Formulas tests;
  Formulas arms;
  for (const ir::Cases::Arm& arm : cases.arms) {
    tests.push_back(matcher.next(arm.pattern, scope));
    const Scope::Within reached(scope, tests.back());
    arms.push_back(value(*arm.value, scope));
  }
  Formula result = arms.back();
  for (std::size_t arm = arms.size() - 1; arm-- > 0;) result = ite(tests[arm], arms[arm], result);
  return result;
}

// A program's quantifiers get no triggers: the solver infers them, as programs expect.
Formula Translator::translate(const ir::Expr& expr, const ir::Quantifier& quantifier,
                              Scope& scope) {
  const bool is_closed = scope.level == 0;
  const Formulas binders = bind(quantifier.binders, scope);
  const Scope::Within inside(scope, binders);
  const Formula typed = guard(quantifier.binders, scope);
  const Scope::Within in_range(scope, typed);
  const Formula body = value(*quantifier.body, scope);
  const Formula whole =
      quantifier.universal ? forall(binders, implies(typed, body)) : exists(binders, typed && body);
  if (is_closed && theory_.encoding().laws) definitions_.closed_quantifiers.push_back(whole);
  if (name_quantifiers_) theory_.set().quantifiers.emplace_back(whole, node_id(expr.origin));
  return whole;
}

}  // namespace b17::goals
