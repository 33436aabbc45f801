#include "products.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kinds.hpp"
#include "b17/kit/nonlinear.hpp"

namespace b17::find_proofs {
namespace {

using smt::Expr;
using smt::Exprs;
using smt::Op;

constexpr std::size_t kMostCandidates = 1500;
constexpr std::size_t kMostMonomials = 200;

// Each monomial's factors are sorted.
using Polynomial = std::map<Exprs, Integer>;

Polynomial product_of(const Polynomial& left, const Polynomial& right) {
  if (left.size() * right.size() > kMostMonomials) throw UsageError("a product is too long");
  Polynomial product;
  for (const auto& [first, first_count] : left) {
    for (const auto& [second, second_count] : right) {
      Exprs both;
      std::ranges::merge(first, second, std::back_inserter(both));
      product[both] = product[both] + first_count * second_count;
    }
  }
  return product;
}

class Linearisation {
 public:
  explicit Linearisation(const smt::Query& problem) : from_(problem.formulas), result_(problem) {
    for (std::size_t id = 0; id < from_.size(); ++id) {
      const auto expr = static_cast<Expr>(id);
      Exprs operands;
      for (const Expr operand : from_.operands(expr)) operands.push_back(copies_[index(operand)]);
      copies_.push_back(result_.formulas.rebuild(expr, operands));
      polynomials_.push_back(polynomial_of(expr));
      if (smt::is_nonlinear_product(from_, expr)) copies_.back() = sum_of(polynomials_.back());
    }
  }

  smt::Query take() && {
    for (Expr& assumption : result_.assumptions) assumption = copies_[index(assumption)];
    result_.claim = copies_[index(result_.claim)];
    return std::move(result_);
  }

 private:
  Polynomial polynomial_of(Expr expr) const {
    const Op op = from_.op(expr);
    const auto part = [&](std::size_t at) -> const Polynomial& {
      return polynomials_[index(from_.operands(expr)[at])];
    };
    if (op == Op::Number) return {{Exprs(), from_.number_of(expr)}};
    if (op == Op::Multiply) return product_of(part(0), part(1));
    if (!is_one_of(op, Op::Add, Op::Subtract, Op::Negate))
      return {{Exprs{copies_[index(expr)]}, 1}};
    Polynomial sum = op == Op::Negate ? Polynomial() : part(0);
    for (const auto& [factors, count] : part(op == Op::Negate ? 0 : 1)) {
      sum[factors] = sum[factors] + (op == Op::Add ? count : -count);
    }
    return sum;
  }

  Expr sum_of(const Polynomial& polynomial) {
    smt::Formulas& to = result_.formulas;
    Expr sum = to.number(0);
    for (const auto& [factors, count] : polynomial) {
      Expr monomial = factors.empty() ? to.number(1) : factors.front();
      for (std::size_t at = 1; at < factors.size(); ++at) {
        monomial = to.apply(times_, {monomial, factors[at]});
      }
      sum = to.add(sum, to.multiply(to.number(count), monomial));
    }
    return sum;
  }

  const smt::Formulas& from_;
  smt::Query result_;
  Exprs copies_;
  std::vector<Polynomial> polynomials_;
  smt::FunctionId times_ = result_.formulas.add_function({{smt::kInt, smt::kInt}, smt::kInt});
};

json::array difference_of(Expr left, Expr right) {
  return {"+", index(left), json::array{"*", "-1", index(right)}};
}

}  // namespace

json::array candidate_products(const smt::Query& problem) {
  const smt::Formulas& formulas = problem.formulas;
  std::set<Expr> factors;
  json::array gaps;
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto expr = static_cast<Expr>(id);
    const Op op = formulas.op(expr);
    const auto sides = formulas.operands(expr);
    if (smt::is_nonlinear_product(formulas, expr)) factors.insert(sides.begin(), sides.end());
    if (!is_one_of(op, Op::Less, Op::LessEqual, Op::Equal)) continue;
    if (formulas.sort_of(sides[0]) != smt::kInt) continue;
    // Between integers, a strict comparison leaves a gap of one.
    const json::array gap = difference_of(sides[1], sides[0]);
    gaps.push_back(gap);
    if (op != Op::LessEqual) gaps.push_back(json::array{"+", gap, "-1"});
    if (op != Op::Less) gaps.push_back(json::array{"+", gap, "1"});
  }
  if ((gaps.size() + 3 * factors.size()) * factors.size() > kMostCandidates) return {};
  json::array products;
  for (const Expr factor : factors) {
    for (const json::value& gap : gaps) products.push_back(json::array{gap, index(factor)});
    for (const Expr other : factors) {
      for (const char* offset : {"1", "-1"}) {
        products.push_back(json::array{json::array{"+", index(other), offset}, index(factor)});
      }
      if (other > factor) continue;
      const json::array sum{"+", index(factor), index(other)};
      products.push_back(json::array{sum, sum});
      products.push_back(json::array{difference_of(factor, other), difference_of(factor, other)});
    }
  }
  return products;
}

smt::Query linearised(const smt::Query& problem) { return Linearisation(problem).take(); }

}  // namespace b17::find_proofs
