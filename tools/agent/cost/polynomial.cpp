#include "cost/polynomial.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

namespace b17::agent::cost {
namespace {

// Nobody would read a longer bound, and products of sums grow exponentially.
constexpr std::size_t kMostTerms = 64;

Integer magnitude(const Integer& number) { return number.sign() < 0 ? -number : number; }

Integer common_divisor(Integer one, Integer other) {
  while (other.sign() != 0) one = std::exchange(other, one % other);
  return magnitude(one);
}

Amount if_readable(Polynomial polynomial) {
  return polynomial.term_count() > kMostTerms ? Amount() : std::move(polynomial);
}

}  // namespace

Polynomial::Polynomial(const Integer& number) { add({}, number); }

Polynomial Polynomial::atom(Node term) {
  Polynomial polynomial;
  polynomial.add({std::move(term)}, 1);
  return polynomial;
}

void Polynomial::add(const Product& product, const Integer& coefficient) {
  const auto term = terms_.try_emplace(product).first;
  term->second = term->second + coefficient;
  if (term->second.sign() == 0) terms_.erase(term);
}

void Polynomial::reduce() {
  Integer common = denominator_;
  for (const auto& [product, coefficient] : terms_) common = common_divisor(common, coefficient);
  for (auto& [product, coefficient] : terms_) coefficient = coefficient / common;
  denominator_ = denominator_ / common;
}

Polynomial operator+(const Polynomial& left, const Polynomial& right) {
  Polynomial sum;
  for (const auto& [product, factor] : left.terms_) sum.add(product, factor * right.denominator_);
  for (const auto& [product, factor] : right.terms_) sum.add(product, factor * left.denominator_);
  return sum / (left.denominator_ * right.denominator_);
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
  Polynomial whole;
  for (const auto& [one, first] : left.terms_) {
    for (const auto& [other, second] : right.terms_) {
      Polynomial::Product product;
      std::ranges::merge(one, other, std::back_inserter(product));
      whole.add(product, first * second);
    }
  }
  return whole / (left.denominator_ * right.denominator_);
}

Polynomial operator/(Polynomial dividend, const Integer& divisor) {
  dividend.denominator_ = dividend.denominator_ * divisor;
  dividend.reduce();
  return dividend;
}

std::optional<Integer> Polynomial::number() const {
  if (terms_.empty()) return 0;
  if (denominator_ != 1 || *this != constant_term()) return std::nullopt;
  return terms_.begin()->second;
}

Polynomial Polynomial::constant_term() const {
  const auto found = terms_.find({});
  return found == terms_.end() ? 0 : Polynomial(found->second) / denominator_;
}

std::pair<std::size_t, std::size_t> Polynomial::growth() const {
  std::pair<std::size_t, std::size_t> fastest;
  for (const auto& [product, coefficient] : terms_) {
    const auto logarithms =
        static_cast<std::size_t>(std::ranges::count(product, Kind::BitLength, &Node::kind));
    fastest = std::max(fastest, {product.size() - logarithms, logarithms});
  }
  return fastest;
}

Polynomial Polynomial::positive_part() const {
  Polynomial part = *this;
  std::erase_if(part.terms_, [](const auto& term) { return term.second.sign() < 0; });
  return part / 1;
}

std::vector<Node> Polynomial::atoms() const {
  std::set<Node> found;
  for (const auto& [product, coefficient] : terms_) found.insert(product.begin(), product.end());
  return {found.begin(), found.end()};
}

std::pair<Polynomial, Polynomial> Polynomial::split(const Node& atom) const {
  Polynomial factor;
  Polynomial rest;
  for (const auto& [product, coefficient] : terms_) {
    Product others = product;
    const auto place = std::ranges::find(others, atom);
    const bool has_it = place != others.end();
    if (has_it) others.erase(place);
    (has_it ? factor : rest).add(others, coefficient);
  }
  return {factor / denominator_, rest / denominator_};
}

Amount Polynomial::extreme(Side side, const std::function<Amount(const Node&, Side)>& bound) const {
  Amount sum = Polynomial();
  for (const auto& [product, coefficient] : terms_) {
    Amount term = Polynomial(coefficient) / denominator_;
    for (const Node& atom : product) {
      term = term * bound(atom, coefficient.sign() > 0 ? side : opposite(side));
    }
    sum = sum + term;
  }
  return sum;
}

Polynomial Polynomial::replaced(const Node& atom, const Polynomial& by) const {
  const auto [factor, rest] = split(atom);
  return factor == 0 ? rest : factor.replaced(atom, by) * by + rest;
}

Amount Polynomial::summed(const Node& index, const Polynomial& count) const {
  const Polynomial triangle = count * (count + 1) / 2;
  const std::array sums_of_powers = {count, triangle, triangle * (count * 2 + 1) / 3,
                                     triangle * triangle};
  Polynomial sum;
  Polynomial left = *this;
  for (const Polynomial& powers : sums_of_powers) {
    auto [factor, rest] = left.split(index);
    sum = sum + rest * powers;
    left = std::move(factor);
  }
  return left == 0 ? if_readable(sum) : Amount();
}

Node Polynomial::term() const {
  std::vector<std::pair<Product, Integer>> ordered(terms_.begin(), terms_.end());
  std::ranges::stable_sort(ordered, std::greater(), [](const auto& term) {
    return std::pair(term.second.sign(), term.first.size());
  });
  Node sum;
  for (const auto& [product, coefficient] : ordered) {
    const Integer shown = sum ? magnitude(coefficient) : coefficient;
    Node term = shown == 1 && !product.empty() ? Node() : build::integer(shown);
    Product factors = product;
    std::ranges::stable_partition(factors, [](const Node& atom) {
      return !is_one_of(atom.kind(), Kind::BitLength, Kind::If);
    });
    for (const Node& atom : factors) term = term ? build::binary(Kind::Multiply, term, atom) : atom;
    sum =
        sum ? build::binary(coefficient.sign() > 0 ? Kind::Add : Kind::Subtract, sum, term) : term;
  }
  if (!sum) return build::integer(0);
  return denominator_ == 1 ? sum : build::binary(Kind::Divide, sum, build::integer(denominator_));
}

Amount operator+(const Amount& left, const Amount& right) {
  return left && right ? if_readable(*left + *right) : Amount();
}

Amount operator*(const Amount& left, const Amount& right) {
  return left && right ? if_readable(*left * *right) : Amount();
}

Amount envelope(Side side, const Amount& one, const Amount& other) {
  if (!one || !other) return std::nullopt;
  const Polynomial excess = (*other - *one).positive_part();
  return side == Side::High ? *one + excess : *other - excess;
}

}  // namespace b17::agent::cost
