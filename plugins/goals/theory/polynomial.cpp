#include "theory/polynomial.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "b17/kinds.hpp"

namespace b17::goals {
namespace {

using smt::Op;

// Past these a product is not multiplied out.
constexpr std::size_t kMaxMonomials = 24;
constexpr int kMaxPolynomialDepth = 8;

Polynomial expand(Formula term, std::optional<smt::FunctionId> product, int depth) {
  if (term.op() == Op::Number) return term.store().number_of(term);
  const bool multiplies =
      term.op() == Op::Multiply || (product && term.is_application_of(*product));
  const bool adds = is_one_of(term.op(), Op::Add, Op::Subtract, Op::Negate);
  if (depth == kMaxPolynomialDepth || (!multiplies && !adds)) return Polynomial::of(term);

  const Formulas operands = term.operands();
  const Polynomial last = expand(operands.back(), product, depth + 1);
  const Polynomial first =
      operands.size() == 2 ? expand(operands.front(), product, depth + 1) : Polynomial();
  const Polynomial result = combine(term.op(), first, last);
  return result.terms().size() <= kMaxMonomials ? result : Polynomial::of(term);
}

}  // namespace

Polynomial polynomial_of(Formula term, std::optional<smt::FunctionId> product) {
  return expand(term, product, 0);
}

Polynomial Polynomial::of(smt::Expr atom) {
  Polynomial alone;
  alone.add({atom}, 1);
  return alone;
}

void Polynomial::add(const smt::Exprs& factors, const Integer& amount) {
  Integer& sum = terms_[factors];
  sum = sum + amount;
  if (sum.sign() == 0) terms_.erase(factors);
}

Integer Polynomial::coefficient(const smt::Exprs& factors) const {
  const auto found = terms_.find(factors);
  return found == terms_.end() ? Integer() : found->second;
}

std::size_t Polynomial::degree() const {
  std::size_t most = 0;
  for (const auto& term : terms_) most = std::max(most, term.first.size());
  return most;
}

Polynomial Polynomial::from_degree(std::size_t least) const {
  Polynomial high = *this;
  std::erase_if(high.terms_, [&](const auto& term) { return term.first.size() < least; });
  return high;
}

smt::Exprs Polynomial::atoms() const {
  std::set<smt::Expr> all;
  for (const auto& term : terms_) all.insert(term.first.begin(), term.first.end());
  return {all.begin(), all.end()};
}

Integer Polynomial::content() const {
  Integer divisor;
  for (const auto& term : terms_) {
    for (Integer next = term.second; next.sign() != 0;) {
      divisor = std::exchange(next, divisor % next);
    }
  }
  return divisor.sign() < 0 ? -divisor : divisor;
}

Polynomial Polynomial::primitive() const {
  const Integer divisor = content();
  Polynomial reduced = *this;
  for (auto& term : reduced.terms_) term.second = term.second / divisor;
  return reduced;
}

std::pair<Polynomial, Polynomial> Polynomial::divided_by(smt::Expr atom) const {
  Polynomial quotient;
  Polynomial rest;
  for (const auto& [factors, amount] : terms_) {
    smt::Exprs others = factors;
    const auto found = std::ranges::find(others, atom);
    Polynomial& part = found == others.end() ? rest : quotient;
    if (found != others.end()) others.erase(found);
    part.add(others, amount);
  }
  return {quotient, rest};
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
  for (const auto& [factors, amount] : right.terms_) left.add(factors, amount);
  return left;
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
  Polynomial product;
  for (const auto& [factors, amount] : left.terms_) {
    for (const auto& [others, scale] : right.terms_) {
      smt::Exprs all;
      std::ranges::merge(factors, others, std::back_inserter(all));
      product.add(all, amount * scale);
    }
  }
  return product;
}

Polynomial combine(smt::Op op, const Polynomial& left, const Polynomial& right) {
  if (op == smt::Op::Add) return left + right;
  return op == smt::Op::Subtract || op == smt::Op::Negate ? left - right : left * right;
}

}  // namespace b17::goals
