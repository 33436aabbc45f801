// Division that rounds toward zero. SMT-LIB's own rounds down, and is linear only by a literal.
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// The divisor's value, if it is a literal other than 0.
std::optional<Integer> literal_divisor(Formula divisor) {
  if (divisor.op() != smt::Op::Number) return std::nullopt;
  const Integer& value = divisor.store().number_of(divisor);
  return value.sign() == 0 ? std::nullopt : std::optional(value);
}

Integer magnitude(const Integer& number) { return number.sign() < 0 ? -number : number; }

}  // namespace

Formula Theory::quotient(Formula dividend, Formula divisor) {
  const auto literal = literal_divisor(divisor);
  if (!literal) {
    split_dividend(dividend, divisor);
    return division().quotient(dividend, divisor);
  }
  const auto whole = [&](Formula part) {
    return part.with(store().div(part, magnitude(*literal)));
  };
  const Formula by_magnitude = ite(0 <= dividend, whole(dividend), -whole(-dividend));
  return literal->sign() > 0 ? by_magnitude : -by_magnitude;
}

Formula Theory::remainder(Formula dividend, Formula divisor) {
  const auto literal = literal_divisor(divisor);
  if (literal && (!encoding().costly_laws || *literal <= 2))
    return remainder_by(dividend, *literal);
  // The laws of residues fire on the symbol, so with them even a literal modulus gets it.
  const Symbol rest = division().remainder;
  if (literal && moduli_.insert(divisor).second) {
    const Formula a = bound(smt::kInt, 0);
    axiom("remainder by a literal", {rest},
          forall({a}, equal(rest(a, divisor), remainder_by(a, *literal)), {{rest(a, divisor)}}));
  }
  split_dividend(dividend, divisor);
  return rest(dividend, divisor);
}

Formula Theory::remainder_by(Formula dividend, const Integer& literal) {
  const auto rest = [&](Formula part) { return part.with(store().mod(part, magnitude(literal))); };
  return ite(0 <= dividend, rest(dividend), -rest(-dividend));
}

const Theory::DivisionSymbols& Theory::division() {
  if (division_) return *division_;
  division_ = {declare(Builtin::Quotient, "/", {smt::kInt, smt::kInt}, smt::kInt),
               declare(Builtin::Remainder, "%", {smt::kInt, smt::kInt}, smt::kInt)};
  set().integer_functions.push_back({division_->quotient.id(), BitOperation::Quotient});
  set().integer_functions.push_back({division_->remainder.id(), BitOperation::Remainder});
  const Formula a = bound(smt::kInt, 0);
  const Formula b = bound(smt::kInt, 1);
  const Formula q = division_->quotient(a, b);
  const Formula r = division_->remainder(a, b);

  const Formula small = implies(0 < b, -b < r && r < b) && implies(0 < -b, b < r && r < -b);
  const Formula signed_like_dividend = implies(0 <= a, 0 <= r) && implies(a <= 0, r <= 0);
  axiom("division", {division_->remainder},
        forall({a, b},
               implies(!equal(b, 0), equal(a, product(b, q) + r) && small && signed_like_dividend),
               {{q}, {r}}));
  // These follow from the above, but only by nonlinear reasoning, which is unreliable.
  axiom("division of naturals", {division_->quotient},
        forall({a, b}, implies(0 <= a && 0 < b, up_to(q, a) && r <= a && equal(a < b, equal(q, 0))),
               {{q}, {r}}));
  if (encoding().laws) add_division_laws();
  return *division_;
}

}  // namespace b17::goals
