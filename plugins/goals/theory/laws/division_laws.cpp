// The usual facts of `/` and `%`, which a solver's nonlinear reasoning seldom finds. Most speak of
// a dividend that is not negative and a positive divisor m, which is where `%` is a residue.
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

Formula floor_of(Formula dividend, const Integer& divisor) {
  return dividend.with(dividend.store().div(dividend, divisor));
}

}  // namespace

Formula Theory::quotient_between(Formula dividend, Formula divisor) {
  const Formula multiple = linear_product(divisor, division().quotient(dividend, divisor));
  return implies(0 <= dividend && 0 < divisor, below(dividend - multiple, divisor));
}

Formula Theory::shifted_quotient(Formula a, Formula b, const Integer& gap,
                                 const Integer& divisor) const {
  const Formula least = floor_of(a, divisor) + number(floor_divide(gap, divisor));
  const Formula carries =
      gap % divisor == 0 ? truth(false) : equal(floor_of(b, divisor), least + 1);
  return implies(equal(b, a + number(gap)), equal(floor_of(b, divisor), least) || carries);
}

Formula Theory::near_quotient(Formula a, Formula b, const Integer& divisor) const {
  const Formula low = floor_of(a, divisor);
  const Formula high = floor_of(b, divisor);
  return implies(a <= b, low <= high && implies(b <= a + number(divisor),
                                                equal(high, low) || equal(high, low + 1)));
}

Formula Theory::finer_quotient(Formula a, const Integer& divisor, const Integer& times) const {
  const Formula within = floor_of(a, divisor) - number(times) * floor_of(a, divisor * times);
  return 0 <= within && within <= number(times - 1);
}

// That `whole` has this quotient and this remainder, once a carry has been passed on.
Formula Theory::divides_as(Formula whole, Formula m, Formula quotient, Formula remainder) {
  const Formula carries = m <= remainder;
  return equal(division().quotient(whole, m), ite(carries, quotient + 1, quotient)) &&
         equal(division().remainder(whole, m), ite(carries, remainder - m, remainder));
}

// Where `sum` is a + b.
Formula Theory::division_of_sum(Formula sum, Formula a, Formula b, Formula m) {
  const auto [over, rest] = division();
  return implies(0 <= a && 0 <= b && 0 < m,
                 divides_as(sum, m, over(a, m) + over(b, m), rest(a, m) + rest(b, m)));
}

// As a quantified law this would split every dividend, since each equals a sum. So it is stated
// for the sums and differences that are written.
void Theory::split_dividend(Formula dividend, Formula m) {
  const bool adds = dividend.op() == smt::Op::Add;
  if (!encoding().laws || (!adds && dividend.op() != smt::Op::Subtract)) return;
  const Formula rest = division().remainder(dividend, m);
  if (!rest.is_ground() || !expanded_.insert(rest).second) return;
  const Formulas sides = dividend.operands();
  state_about(rest, "division of a sum",
              adds ? division_of_sum(dividend, sides[0], sides[1], m)
                   : division_of_sum(sides[0], dividend, sides[1], m));
  for (const Formula side : sides) split_dividend(side, m);
}

void Theory::add_division_laws() {
  const Symbol over = division().quotient;
  const Symbol rest = division().remainder;
  const Formula a = bound(smt::kInt, 0);
  const Formula b = bound(smt::kInt, 1);
  const Formula m = bound(smt::kInt, 2);
  const Formula naturals = 0 <= a && 0 <= b && 0 < m;

  axiom("division of a small number", {rest},
        forall({a, m}, implies(0 < m && below(a, m + m), divides_as(a, m, number(0), a)),
               {{rest(a, m)}, {over(a, m)}}));
  // These two make many terms, and would starve the laws of products below.
  if (!encoding().opaque_products) {
    axiom("division of a sum", {rest},
          forall({a, b, m}, division_of_sum(a + b, a, b, m), {{rest(a + b, m)}, {over(a + b, m)}}));
    axiom(
        "division of two numbers", {rest},
        forall({a, b, m},
               implies(naturals && a <= b,
                       over(a, m) <= over(b, m) &&
                           implies(b - a <= m, divides_as(b, m, over(a, m), rest(a, m) + (b - a)))),
               {{rest(a, m), rest(b, m)}}));
    return;
  }

  const Formula ab = product_symbol()(a, b);
  axiom("division of a multiple", {rest},
        forall({a, b, m},
               implies(equal(b, m) && !equal(m, 0), equal(over(ab, m), a) && equal(rest(ab, m), 0)),
               {{rest(ab, m)}, {over(ab, m)}}));
  // The product of the residues has a symbol of its own, or this law would fire on its own result.
  const Symbol residue =
      declare(Builtin::ResidueOfProduct, "*%", {smt::kInt, smt::kInt, smt::kInt}, smt::kInt);
  axiom("remainder of a product", {rest},
        forall({a, b, m}, implies(naturals, equal(rest(ab, m), residue(rest(a, m), rest(b, m), m))),
               {{rest(ab, m)}}));
  axiom("a product of residues", {residue},
        forall({a, b, m},
               implies(naturals, equal(residue(a, b, m), residue(b, a, m)) &&
                                     implies(equal(a, 0), equal(residue(a, b, m), 0)) &&
                                     implies(equal(a, 1) && b < m, equal(residue(a, b, m), b))),
               {{residue(a, b, m)}}));
}

}  // namespace b17::goals
