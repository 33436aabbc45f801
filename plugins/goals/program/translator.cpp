// The forms that bind variables or decide what is evaluated.
#include "program/translator.hpp"

#include "b17/errors.hpp"

namespace b17::goals {

Formula Translator::value(Term term, Scope& scope) {
  switch (term.kind()) {
    case Kind::Integer:
      return theory_.number(Integer::parse(term.text()).value());
    case Kind::True:
      return theory_.truth(true);
    case Kind::False:
      return theory_.truth(false);
    case Kind::Variable: {
      const Formula bound = scope.values[module_.variable(term).slot];
      if (!bound.exists()) throw Fault("a variable has no value at " + node_id(term));
      return bound;
    }
    case Kind::Borrow:
      return value(term[1], scope);
    case Kind::And:
    case Kind::Or:
    case Kind::Implies:
      return short_circuit(term, scope);
    case Kind::If:
      return conditional(term, scope);
    case Kind::Match:
      return cases(term, scope);
    case Kind::Forall:
    case Kind::Exists:
      return quantifier(term, scope);
    case Kind::SeqBuild:
      return build_sequence(term, scope);
    case Kind::IsetOf:
      return build_set(term, scope);
    default:
      break;
  }

  const Formulas operands = operands_of(term, scope);
  if (scope.observer != nullptr) scope.observer->operation(term, operands, scope);
  Formula result = scalar_operation(term, operands);
  if (!result.exists()) result = sequence_operation(term, operands);
  if (!result.exists()) result = collection_operation(term, operands, scope);
  if (!result.exists()) result = data_operation(term, operands, scope);
  if (!result.exists()) throw Fault("no formula stands for " + node_id(term));
  return result;
}

Formulas Translator::values(Terms terms, Scope& scope) {
  Formulas translated;
  translated.reserve(terms.size());
  for (const Term term : terms) translated.push_back(value(term, scope));
  return translated;
}

Formula Translator::all_of(const std::vector<Term>& clauses, Scope& scope) {
  Formulas translated;
  translated.reserve(clauses.size());
  for (const Term clause : clauses) translated.push_back(value(clause, scope));
  return theory_.all_of(translated);
}

Formulas Translator::bind(Term bindings, Scope& scope) {
  Formulas binders;
  for (const Term binding : bindings.children()) {
    const Variable& variable = module_.variable(binding[0]);
    const auto level = scope.level + static_cast<std::uint32_t>(binders.size());
    binders.push_back(theory_.bound(theory_.sort(variable.type), level));
    scope.values[variable.slot] = binders.back();
  }
  return binders;
}

Formula Translator::match(Term pattern, Formula subject, Scope& scope) {
  const std::uint32_t constructor =
      pattern.kind() == Kind::Pattern ? module_.meaning(pattern).constructor : 0;
  std::uint32_t field = 0;
  for (const Term name : pattern.operands()) {
    scope.values[module_.variable(name).slot] = subject.field(constructor, field++);
  }
  return subject.has_constructor(constructor);
}

Formula Translator::short_circuit(Term term, Scope& scope) {
  const Formula left = value(term[1], scope);
  const Scope::Within reached(scope, term.kind() == Kind::Or ? !left : left);
  const Formula right = value(term[2], scope);
  if (term.kind() == Kind::And) return left && right;
  return term.kind() == Kind::Or ? left || right : implies(left, right);
}

Formula Translator::conditional(Term term, Scope& scope) {
  const Formula test = value(term[1], scope);
  const auto branch = [&](Formula taken, Term arm) {
    const Scope::Within reached(scope, taken);
    return value(arm, scope);
  };
  const Formula then = branch(test, term[2]);
  return ite(test, then, branch(!test, term[3]));
}

Formula Translator::cases(Term term, Scope& scope) {
  const Formula subject = value(term[1], scope);
  Formulas tests;
  Formulas arms;
  for (const Term arm : term.children(2)) {
    tests.push_back(match(arm[1], subject, scope));
    const Scope::Within reached(scope, tests.back());
    arms.push_back(value(arm[2], scope));
  }
  Formula result = arms.back();
  for (std::size_t arm = arms.size() - 1; arm-- > 0;) result = ite(tests[arm], arms[arm], result);
  return result;
}

// A program's quantifiers get no triggers: the solver infers them, as programs expect.
Formula Translator::quantifier(Term term, Scope& scope) {
  const Formulas binders = bind(term[1], scope);
  const Scope::Within inside(scope, binders);
  const Formula body = value(term[2], scope);
  const Formula whole = term.kind() == Kind::Forall ? forall(binders, body) : exists(binders, body);
  if (name_quantifiers_) theory_.set().quantifiers.emplace_back(whole, node_id(term));
  return whole;
}

}  // namespace b17::goals
