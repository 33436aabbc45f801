// Polynomials with integer coefficients, over terms that are taken as unknowns.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>

#include "theory/formula.hpp"

namespace b17::goals {

class Polynomial {
 public:
  // A coefficient, never 0, for each sorted list of factors.
  using Terms = std::map<smt::Exprs, Integer>;

  Polynomial() = default;
  Polynomial(const Integer& constant) { add({}, constant); }
  static Polynomial of(smt::Expr atom);

  const Terms& terms() const { return terms_; }
  Integer coefficient(const smt::Exprs& factors) const;
  std::size_t degree() const;
  // The terms of at least this degree.
  Polynomial from_degree(std::size_t least) const;
  // In order, each once.
  smt::Exprs atoms() const;
  // The greatest common divisor of the coefficients; 0 if there is none.
  Integer content() const;
  // Divided by that.
  Polynomial primitive() const;
  // The q and r for which it is `atom * q + r`, and r doesn't mention the atom.
  std::pair<Polynomial, Polynomial> divided_by(smt::Expr atom) const;

  friend Polynomial operator+(Polynomial left, const Polynomial& right);
  friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
  Polynomial operator-() const { return *this * Integer(-1); }
  friend Polynomial operator-(const Polynomial& left, const Polynomial& right) {
    return left + -right;
  }
  friend bool operator<(const Polynomial& left, const Polynomial& right) {
    return left.terms_ < right.terms_;
  }

 private:
  void add(const smt::Exprs& factors, const Integer& amount);

  Terms terms_;
};

Polynomial operator*(const Polynomial& left, const Polynomial& right);

// The term multiplied out, as far as that stays small. `product` is a symbol that multiplies too.
Polynomial polynomial_of(Formula term, std::optional<smt::FunctionId> product = {});

// Add, Subtract, Negate with 0 on the left, or else a product.
Polynomial combine(smt::Op op, const Polynomial& left, const Polynomial& right);

}  // namespace b17::goals
