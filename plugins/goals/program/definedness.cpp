#include "program/definedness.hpp"

#include <fmt/format.h>

#include <utility>

#include "program/parts.hpp"

namespace b17::goals {
namespace {

GoalSite operation_site(Family family, Term term, const Scope& scope, std::string text = {}) {
  return {.family = family,
          .node = term,
          .text = std::move(text),
          .runtime = scope.mode == Mode::Runtime};
}

}  // namespace

void Definedness::operation(Term term, const Formulas& operands, const Scope& scope) {
  Theory& theory = path_.theory();
  if (term.kind() == Kind::Take && operands[0].is_ground() && operands[1].is_ground()) {
    path_.recall(theory.prefix_step(operands[0], operands[1]), term);
  }
  if (scope.mode == Mode::Assumed) return;

  switch (term.kind()) {
    case Kind::Add:
    case Kind::Subtract:
    case Kind::Multiply:
    case Kind::Neg:
      if (scope.mode == Mode::Runtime) arithmetic(term, operands, scope);
      break;
    case Kind::Divide:
    case Kind::Remainder:
      division(term, operands[0], operands[1], scope);
      break;
    case Kind::Len:
      // A variable's type says this already, but not of a vector inside a data value.
      // That a `seq-build` is short enough rests on its count's own goals.
      if (scope.mode == Mode::Runtime && !term[1].is_atom() && term[1].kind() != Kind::SeqBuild) {
        path_.assume(scope.close(theory.length(operands[0]) <= kMaxI64), Fact::Source::Typing,
                     term);
      }
      break;
    case Kind::Idx:
      index(term, operands[0], operands[1], scope);
      break;
    case Kind::Take:
    case Kind::Drop:
      prove_both(path_, operation_site(Family::Bounds, term, scope), scope,
                 {fmt::format("(<= 0 {})", print(term[2])), 0 <= operands[1]},
                 {fmt::format("(<= {} (len {}))", print(term[2]), print(term[1])),
                  operands[1] <= theory.length(operands[0])});
      break;
    case Kind::Last:
      require(Family::Bounds, term, fmt::format("(> (len {}) 0)", print(term[1])),
              0 < theory.length(operands[0]), scope);
      break;
    case Kind::SeqBuild:
      require(Family::Bounds, term, fmt::format("(>= {} 0)", print(term[1])), 0 <= operands[0],
              scope);
      break;
    case Kind::Lookup:
      require(Family::Bounds, term, fmt::format("(contains {} {})", print(term[1]), print(term[2])),
              operands[0][operands[1]].has_constructor(kPresent), scope);
      break;
    case Kind::Field:
      field(term, operands[0], scope);
      break;
    case Kind::Apply:
      application(term, operands, scope);
      break;
    default:
      break;
  }
}

void Definedness::require(Family family, Term term, std::string text, Formula condition,
                          const Scope& scope) {
  path_.prove(operation_site(family, term, scope, std::move(text)), scope.close(condition));
}

void Definedness::index(Term term, Formula sequence, Formula position, const Scope& scope) {
  const std::string text = print(term[2]);
  prove_both(path_, operation_site(Family::Bounds, term, scope), scope,
             {fmt::format("(<= 0 {})", text), 0 <= position},
             {fmt::format("(< {} (len {}))", text, print(term[1])),
              position < path_.theory().length(sequence)});
}

void Definedness::fits(Term term, const std::string& text, Formula result, const Scope& scope) {
  prove_both(path_, operation_site(Family::Overflow, term, scope, fmt::format("(in_i64 {})", text)),
             scope, {fmt::format("(<= {} {})", kMinI64, text), kMinI64 <= result},
             {fmt::format("(<= {} {})", text, kMaxI64), result <= kMaxI64});
}

void Definedness::arithmetic(Term term, const Formulas& operands, const Scope& scope) {
  const Formula a = operands.front();
  const Formula b = operands.back();
  const auto result = [&] {
    if (term.kind() == Kind::Add) return a + b;
    if (term.kind() == Kind::Subtract) return a - b;
    return term.kind() == Kind::Multiply ? a * b : -a;
  };
  fits(term, print(term), result(), scope);
}

void Definedness::division(Term term, Formula dividend, Formula divisor, const Scope& scope) {
  const Conjunct nonzero{fmt::format("(!= {} 0)", print(term[2])), !equal(divisor, 0)};
  if (scope.mode == Mode::Ghost) {
    require(Family::Div, term, nonzero.text, nonzero.claim, scope);
    return;
  }
  prove_both(
      path_, operation_site(Family::Div, term, scope), scope, nonzero,
      {fmt::format("(not (and (== {} {}) (== {} -1)))", print(term[1]), kMinI64, print(term[2])),
       !(equal(dividend, kMinI64) && equal(divisor, -1))});
}

void Definedness::field(Term term, Formula subject, const Scope& scope) {
  const Meaning& meaning = path_.module().meaning(term);
  const auto& constructors = meaning.item->data.constructors;
  if (constructors.size() == 1) return;
  require(Family::Field, term,
          fmt::format("(is {} {})", constructors[meaning.constructor].name, print(term[1])),
          subject.has_constructor(meaning.constructor), scope);
}

void Definedness::application(Term term, const Formulas& arguments, const Scope& scope) {
  const Item& function = *path_.module().meaning(term).item;
  if (function.kind != Kind::GhostFn) return;
  Scope callee(function, arguments, scope);

  if (!function.preconditions.empty()) {
    const Arguments written(Arguments(path_.module()), term);
    std::string text;
    for (const Term clause : function.preconditions) {
      text = text.empty() ? written.text(clause)
                          : fmt::format("(and {} {})", text, written.text(clause));
    }
    const Formula claim = scope.close(path_.translator().all_of(function.preconditions, callee));
    path_.prove(operation_site(Family::Pre, term, scope, std::move(text)), claim,
                split_clauses(path_, function.preconditions, callee, written, &scope));
  }
  if (&function == &path_.item()) descent(term, callee, scope, false);
}

void Definedness::descent(Term call, Scope& callee, const Scope& scope, bool runtime) {
  const Item& item = path_.item();
  // Parameters never change, so the caller's measure is the same wherever it is read.
  Formulas parameters;
  for (const Variable* parameter : item.parameters)
    parameters.push_back(scope.values[parameter->slot]);
  Scope caller(item, parameters, scope);
  const Formula before = path_.translator().value(item.measure, caller);
  const Formula after = path_.translator().value(item.measure, callee);

  const std::string text = Arguments(Arguments(path_.module()), call).text(item.measure);
  prove_both(path_, {.family = Family::Term, .node = call, .runtime = runtime}, scope,
             {fmt::format("(<= 0 {})", text), 0 <= after},
             {fmt::format("(< {} {})", text, print(item.measure)), after < before});
}

}  // namespace b17::goals
