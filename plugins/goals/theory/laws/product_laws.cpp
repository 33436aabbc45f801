// Products by laws that are linear. A solver's own nonlinear reasoning is slow to give up.
#include <cstddef>

#include "theory/polynomial.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

using smt::kInt;
using smt::Op;

Formula Theory::product(Formula left, Formula right) {
  const bool is_linear = left.op() == Op::Number || right.op() == Op::Number;
  if (is_linear || !encoding().opaque_products) return left * right;
  const Symbol mul = product_symbol();
  const Formula whole = mul(left, right);
  if (!whole.is_ground() || !expanded_.insert(whole).second) return whole;

  // Multiplied out, with the factors in order, two products are equal as polynomials are.
  const Polynomial expanded = polynomial_of(whole, mul.id());
  Formula sum = number(0);
  for (const auto& [factors, coefficient] : expanded.terms()) {
    Formula monomial = factors.empty() ? number(1) : whole.with(factors.front());
    for (std::size_t i = 1; i < factors.size(); ++i) monomial = mul(monomial, factors[i]);
    sum = sum + number(coefficient) * monomial;
  }
  state_about(whole, "a product multiplied out", equal(whole, sum));
  return whole;
}

Formula Theory::linear_product(Formula left, Formula right) {
  const bool is_linear = left.op() == Op::Number || right.op() == Op::Number;
  // With laws and no opaque products, the point is to hear what the solver makes of them.
  if (is_linear || (encoding().laws && !encoding().opaque_products)) return left * right;
  if (!linear_product_) {
    const Symbol mul = linear_product_.emplace(declare(Builtin::Product, "*", {kInt, kInt}, kInt));
    const Formula a = bound(kInt, 0);
    const Formula b = bound(kInt, 1);
    axiom("a product of naturals", {mul},
          forall({a, b}, implies(0 <= a && 0 <= b, 0 <= mul(a, b)), {{mul(a, b)}}));
  }
  return (*linear_product_)(left, right);
}

Formula Theory::value_of(const Polynomial& polynomial) {
  Formula sum;
  for (const auto& [factors, coefficient] : polynomial.terms()) {
    Formula term;
    for (const smt::Expr atom : factors) {
      const Formula factor(store(), atom);
      term = term.exists() ? linear_product(term, factor) : factor;
    }
    if (!term.exists() || coefficient != 1) {
      term = term.exists() ? number(coefficient) * term : number(coefficient);
    }
    sum = sum.exists() ? sum + term : term;
  }
  return sum.exists() ? sum : number(0);
}

Formula Theory::sign_of_product(const Polynomial& left, const Polynomial& right) {
  const Formula a = value_of(left);
  const Formula b = value_of(right);
  return implies((0 <= a && 0 <= b) || (a <= 0 && b <= 0), 0 <= value_of(left * right));
}

Symbol Theory::product_symbol() {
  if (product_) return *product_;
  const Symbol mul = product_.emplace(declare(Builtin::Product, "*", {kInt, kInt}, kInt));
  const Formula a = bound(kInt, 0);
  const Formula b = bound(kInt, 1);
  const Formula c = bound(kInt, 2);
  const Formula ab = mul(a, b);

  axiom("a product commutes", {mul}, forall({a, b}, equal(ab, mul(b, a)), {{ab}}));
  axiom("a product by a small factor", {mul},
        forall({a, b},
               implies(equal(a, 0), equal(ab, 0)) && implies(equal(a, 1), equal(ab, b)) &&
                   implies(equal(a, 2), equal(ab, b + b)) && implies(equal(a, -1), equal(ab, -b)),
               {{ab}}));
  axiom("the sign of a product", {mul},
        forall({a, b},
               implies(0 < a && 0 <= b, b <= ab) && implies(0 < a && b <= 0, ab <= b) &&
                   implies(0 < -a && 0 <= b, ab <= -b) && implies(0 < -a && b <= 0, -b <= ab),
               {{ab}}));
  const Formula cb = mul(c, b);
  axiom("a product by a greater factor", {mul},
        forall({a, b, c},
               implies(equal(c, a), equal(cb, ab)) && implies(equal(c, a + 1), equal(cb, ab + b)) &&
                   implies(a < c && 0 <= b, ab + b <= cb) && implies(a < c && b <= 0, cb <= ab + b),
               {{ab, cb}}));
  if (encoding().costly_laws) {
    const Formula nested = mul(a, mul(b, c));
    axiom("a product associates", {mul},
          forall({a, b, c}, equal(nested, mul(b, mul(a, c))), {{nested}}));
  }
  return mul;
}

}  // namespace b17::goals
