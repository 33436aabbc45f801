// Products by laws that are linear. A solver's own nonlinear reasoning is slow to give up.
#include <algorithm>
#include <cstddef>
#include <map>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

using smt::kInt;
using smt::Op;

// A coefficient for each sorted list of factors.
using Polynomial = std::map<smt::Exprs, Integer>;

// Past these a product is not multiplied out.
constexpr std::size_t kMaxMonomials = 24;
constexpr int kMaxPolynomialDepth = 8;

void add_to(Polynomial& sum, const Polynomial& more, const Integer& scale) {
  for (const auto& [factors, coefficient] : more) sum[factors] = sum[factors] + scale * coefficient;
}

Polynomial times(const Polynomial& left, const Polynomial& right) {
  Polynomial product;
  for (const auto& [factors, coefficient] : left) {
    for (const auto& [others, scale] : right) {
      smt::Exprs all = factors;
      all.insert(all.end(), others.begin(), others.end());
      std::ranges::sort(all);
      product[all] = product[all] + coefficient * scale;
    }
  }
  return product;
}

Polynomial expand(Formula term, Symbol product, int depth) {
  const smt::Formulas& store = term.store();
  if (term.op() == Op::Number) return {{{}, store.number_of(term)}};
  const bool multiplies = term.op() == Op::Multiply || term.is_application_of(product.id());
  const bool adds = is_one_of(term.op(), Op::Add, Op::Subtract, Op::Negate);
  Polynomial as_a_whole{{{term}, 1}};
  if (depth == kMaxPolynomialDepth || (!multiplies && !adds)) return as_a_whole;

  const Formulas operands = term.operands();
  const Polynomial last = expand(operands.back(), product, depth + 1);
  Polynomial result;
  if (operands.size() == 2) result = expand(operands.front(), product, depth + 1);
  if (multiplies) {
    result = times(result, last);
  } else {
    add_to(result, last, term.op() == Op::Add ? 1 : -1);
  }
  return result.size() <= kMaxMonomials ? result : as_a_whole;
}

}  // namespace

Formula Theory::product(Formula left, Formula right) {
  const bool is_linear = left.op() == Op::Number || right.op() == Op::Number;
  if (is_linear || !encoding().opaque_products) return left * right;
  const Symbol mul = product_symbol();
  const Formula whole = mul(left, right);
  if (!whole.is_ground() || !expanded_.insert(whole).second) return whole;

  // Multiplied out, with the factors in order, two products are equal as polynomials are.
  Formula sum = number(0);
  for (const auto& [factors, coefficient] : expand(whole, mul, 0)) {
    Formula monomial = factors.empty() ? number(1) : whole.with(factors.front());
    for (std::size_t i = 1; i < factors.size(); ++i) monomial = mul(monomial, factors[i]);
    sum = sum + number(coefficient) * monomial;
  }
  state_about(whole, "a product multiplied out", equal(whole, sum));
  return whole;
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
