// Integer literals, arithmetic, bit operations, casts and comparisons.
#include <fmt/core.h>

#include <vector>

#include "types/written_types.hpp"
#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

bool is_exact_arithmetic(Kind kind) {
  return is_one_of(kind, Kind::Add, Kind::Subtract, Kind::Multiply, Kind::Divide, Kind::Remainder,
                   Kind::Neg);
}

}  // namespace

Type Typer::literal(Term term, Type type) {
  const Integer value = *Integer::parse(term.text());
  unknowns_.restrict(type, types_that_hold(value), mode_);
  later([=, this] {
    const Type final = type_of(term);
    if (!final.is_sized_integer() || final.format().holds(value)) return;
    error(
        term, kWrongType, fmt::format("{} doesn't fit {}", quoted(term), quote(final)),
        fmt::format("{} lies in {} to {}. A literal takes the type of what it meets, so widen that",
                    quote(final), final.format().min().str(), final.format().max().str()));
  });
  return type;
}

Type Typer::arithmetic(Term term) {
  bool sound = true;
  std::vector<Term> operands;
  for (const Term operand : term.operands()) {
    // Two wrong operands mean that the operator is the wrong one, which is one mistake.
    sound = !is_invalid(sound ? integer(operand) : infer(operand)) && sound;
    operands.push_back(operand);
  }
  if (!sound) return invalid();
  if (in_ghost()) {
    guide_literals(operands.front(), type_of(operands.back()));
    guide_literals(operands.back(), type_of(operands.front()));
    return rules_.integer(mode_);
  }
  if (term.kind() != Kind::Neg) return meet_exactly(term, operands);
  unknowns_.restrict(type_of(term.back()), signed_types(), mode_);
  later([=, this] {
    const Type type = type_of(term);
    if (!type.is_sized_integer() || type.format().is_signed) return;
    error(term, kWrongType,
          fmt::format("{} is {}, which can't be negated", quoted(term.back()), quote(type)),
          spelt(term, "convert it to a signed type with `as`, or write `0 -% x` to wrap",
                "convert it to a signed type with `cast-to`, or write `(-% 0 x)` to wrap"));
  });
  return type_of(term.back());
}

// In ghost code a bit operation on literals, as in `x < (1 << k) - 1`, takes the type of `x`.
void Typer::guide_literals(Term term, Type other) {
  if (is_exact_arithmetic(term.kind())) {
    for (const Term operand : term.operands()) guide_literals(operand, other);
  } else if (term.kind() != Kind::Integer && unknowns_.is_loose(type_of(term)) &&
             unknowns_.find(other).kind() != TypeKind::Int && !unknowns_.is_loose(other)) {
    unknowns_.prefer(type_of(term), other, Mode::Ghost);
  }
}

Type Typer::bit_operation(Term term) {
  const bool shifts = is_one_of(term.kind(), Kind::ShiftLeft, Kind::ShiftRight, Kind::RotateLeft,
                                Kind::RotateRight);
  std::vector<Term> operands = {term[1]};
  if (!shifts && term.size() > 2) operands.push_back(term[2]);
  bool sound = true;
  for (const Term operand : operands) {
    const Type type = sound ? integer(operand) : infer(operand);
    sound = sound && !is_invalid(type) && type.kind() != TypeKind::Int;
    if (sound) unknowns_.require_sized(type);
  }
  if (shifts) integer(term[2]);
  later([=, this] {
    for (const Term operand : operands) {
      if (type_of(operand).kind() != TypeKind::Int) continue;
      Diagnostic& diagnostic =
          error(operand, kWrongType,
                fmt::format("{} takes sized integers, but {} is `int`", name_of_form(term),
                            quoted(operand)),
                fmt::format("in ghost code arithmetic, `len` and a plain binder are `int`: convert "
                            "it with `{}`, or use a wrapping operator such as `-%`",
                            spelt(term, "as", "cast-to")));
      suggest_cast(diagnostic, operand,
                   type_of(operand == operands.front() ? operands.back() : operands.front()));
      annotate(operand).type = annotate(term).type = invalid();
      return;
    }
  });
  if (!sound) return invalid();
  // A checksum that starts as a literal should wrap where the words that go into it do.
  for (const Term operand : operands) {
    const Type other = type_of(operand == operands.front() ? operands.back() : operands.front());
    if (other.is_sized_integer() && (in_ghost() || other.format().bits >= 32)) {
      unknowns_.prefer(type_of(operand), other, mode_);
    }
  }
  return meet_exactly(term, operands);
}

Type Typer::comparison(Term term) {
  const Term left = view::Binary(term).left;
  const Term right = view::Binary(term).right;
  const bool orders = !is_one_of(term.kind(), Kind::Equal, Kind::NotEqual);
  // A tuple that is written out takes its parts' types from the other side.
  const bool flips = left.kind() == Kind::Tuple && right.kind() != Kind::Tuple;
  const Type guide = unknowns_.find(infer(flips ? right : left));
  const Term guided = flips ? left : right;
  const bool are_tuples = guided.kind() == Kind::Tuple && guide.kind() == TypeKind::Tuple;
  !in_ghost() && are_tuples ? expect(guided, guide) : infer(guided, guide);
  const Type first = type_of(left);
  const Type second = type_of(right);
  Type met = first;
  if (in_ghost() && unknowns_.is_integer(first) && unknowns_.is_integer(second)) {
    guide_literals(left, second);
    guide_literals(right, first);
    return rules_.boolean();
  }
  if (!in_ghost() && first.is_sequence() && second.is_sequence() && first.kind() != second.kind()) {
    unknowns_.relate(first, second, Relation::Same);
    later([=, this] {
      if (is_invalid(type_of(left)) || is_invalid(type_of(right))) return;
      if (type_of(left).element() != type_of(right).element()) report_no_meeting(term, left, right);
    });
  } else {
    met = meet(term, {left, right});
  }
  if (orders || !in_ghost()) require_bound(term, met, orders ? Bound::Ord : Bound::Eq);
  return rules_.boolean();
}

Type Typer::cast(Term term) {
  const auto [value, written] = view::Binary(term);
  integer(value);
  const bool is_exact = term.kind() == Kind::Cast && written.kind() == Kind::IntType;
  return is_exact ? written_type(written) : sized_type(written);
}

Type Typer::sized_type(Term written) {
  const Type type = resolve_type(context_, written, TypeUse::Ghost, &item_.data);
  if (is_invalid(type) || type.is_sized_integer()) return type;
  error(written, kWrongType,
        fmt::format("{} needs a sized integer type, not {}", name_of_form(written.parent()),
                    quote(type)),
        "write one of `u8`, `u16`, `u32`, `u64`, `i8`, `i16`, `i32` and `i64`");
  return invalid();
}

// The type of a range's members.
Type Typer::range(Term term) {
  const view::Range ends(term);
  const bool starts = !is_invalid(integer(ends.from));
  if (is_invalid(integer(ends.to)) || !starts) return invalid();
  const Type type = in_ghost() ? rules_.integer(mode_) : meet_exactly(term, {ends.from, ends.to});
  return annotate(term).type = type;
}

}  // namespace b17::checker
