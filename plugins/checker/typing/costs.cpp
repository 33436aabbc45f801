// `cost`, and the forms that bounds are written with.
#include <fmt/core.h>

#include "typing/typer.hpp"

namespace b17::checker {
namespace {

bool is_in_measure(Term term) {
  while (!is_statement(term.kind())) {
    if (term.kind() == Kind::Decreases) return true;
    term = term.parent();
  }
  return false;
}

}  // namespace

// Like `ensures`, it can name the results.
void Typer::cost() {
  const Term clause = item_.cost.parent();
  const Scope::Block results(scope_, clause);
  introduce_results(clause.head());
  const InMode ghost(*this, Mode::Ghost);
  integer(item_.cost);
  item_.counts_steps = true;
}

Type Typer::steps(Term term) {
  const char* word = is_infix(term) ? "`steps`" : "`(steps-taken)`";
  if (!item_.def || !is_within(term, item_.body)) {
    error(term, kWrongType, fmt::format("{} can be read only in the body of a def", word),
          is_within(term, item_.declaration) && item_.kind == Kind::Spec
              ? "to bound the steps in a contract, write a `cost` clause"
              : "pass the count in as an `int`, from an invariant or an assert");
  } else if (is_in_measure(term)) {
    error(term, kWrongType, fmt::format("{} can't be in a measure", word),
          "measure what is left to do; a count that is within a bound is an invariant");
  } else if (old_) {
    error(term, kWrongType, fmt::format("{} can't be in `old`", word),
          "it is 0 on entry; to remember a later count, put it in a ghost variable");
  }
  item_.counts_steps = true;
  return rules_.integer(Mode::Ghost);
}

Type Typer::size(Term term) {
  const Term value = term.back();
  infer(value);
  later([=, this] {
    const Type type = type_of(value);
    if (!is_one_of(type.kind(), TypeKind::Iset, TypeKind::Map, TypeKind::Multiset)) return;
    error(value, kWrongType, fmt::format("{} is {}, which has no size", quoted(value), quote(type)),
          "`size` counts the parts of a sequence, a tuple or a data value");
  });
  return rules_.integer(Mode::Ghost);
}

}  // namespace b17::checker
