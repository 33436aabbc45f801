// Polynomials with rational coefficients, whose unknowns are terms such as `n` and `len(v)`.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "b17/kit/term_builder.hpp"

namespace b17::agent::cost {

using build::Node;

enum class Side : bool { Low, High };
inline Side opposite(Side side) { return side == Side::Low ? Side::High : Side::Low; }

class Polynomial;
// Nothing where no bound is known.
using Amount = std::optional<Polynomial>;

class Polynomial {
 public:
  Polynomial() = default;
  Polynomial(const Integer& number);
  Polynomial(int number) : Polynomial(Integer(number)) {}
  static Polynomial atom(Node term);

  friend Polynomial operator+(const Polynomial& left, const Polynomial& right);
  friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
  friend Polynomial operator-(const Polynomial& left, const Polynomial& right) {
    return left + right * -1;
  }
  // Exactly, by a positive number.
  friend Polynomial operator/(Polynomial dividend, const Integer& divisor);
  friend bool operator==(const Polynomial&, const Polynomial&) = default;

  std::size_t term_count() const { return terms_.size(); }
  const Integer& denominator() const { return denominator_; }
  // Its value, if that is one integer.
  std::optional<Integer> number() const;
  Polynomial constant_term() const;
  // The degree of its fastest-growing term, and then the logarithms in that.
  std::pair<std::size_t, std::size_t> growth() const;
  // The terms whose coefficients are positive.
  Polynomial positive_part() const;
  std::vector<Node> atoms() const;
  // The `factor` and the `rest` in `factor * atom + rest`, where only `factor` may hold the atom.
  std::pair<Polynomial, Polynomial> split(const Node& atom) const;

  // Puts for each atom what `bound` gives, from the side that moves the whole toward `side`. That
  // is right where no atom is negative.
  Amount extreme(Side side, const std::function<Amount(const Node&, Side)>& bound) const;
  Polynomial replaced(const Node& atom, const Polynomial& by) const;
  // The sum over `index` from 1 to `count`. Nothing if it has a power of the index above the cube.
  Amount summed(const Node& index, const Polynomial& count) const;

  // As an expression, which rounds a fraction toward zero.
  Node term() const;

 private:
  using Product = std::vector<Node>;  // sorted
  void add(const Product& product, const Integer& coefficient);
  void reduce();

  std::map<Product, Integer> terms_;  // with no coefficient of 0
  Integer denominator_ = 1;
};

Amount operator+(const Amount& left, const Amount& right);
Amount operator*(const Amount& left, const Amount& right);
// At least both or at most both, coefficient by coefficient.
Amount envelope(Side side, const Amount& one, const Amount& other);

}  // namespace b17::agent::cost
