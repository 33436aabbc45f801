// What runtime and ghost operators have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "b17/support/arithmetic.hpp"
#include "machine/code.hpp"
#include "values/compare.hpp"

namespace b17::interp {

constexpr bool divides(Kind operation) {
  return operation == Kind::Divide || operation == Kind::Remainder;
}

constexpr bool is_comparison(Kind kind) {
  return is_one_of(kind, Kind::Equal, Kind::NotEqual, Kind::Less, Kind::LessEqual, Kind::Greater,
                   Kind::GreaterEqual);
}

constexpr bool is_ordering(Kind kind) {
  return is_comparison(kind) && !is_one_of(kind, Kind::Equal, Kind::NotEqual);
}

constexpr bool is_arithmetic(Kind kind) {
  return divides(kind) || is_one_of(kind, Kind::Add, Kind::Subtract, Kind::Multiply, Kind::Neg);
}

constexpr bool is_negation(Kind kind) { return is_one_of(kind, Kind::Not, Kind::Neg); }

// Nothing where the result is no i64, or there is none.
template <Kind Operation>
std::optional<std::int64_t> word_arithmetic(std::int64_t left, std::int64_t right) {
  if constexpr (Operation == Kind::Add) return checked_add(left, right);
  if constexpr (Operation == Kind::Subtract) return checked_subtract(left, right);
  if constexpr (Operation == Kind::Multiply) return checked_multiply(left, right);
  if constexpr (Operation == Kind::Divide) return checked_divide(left, right);
  if constexpr (Operation == Kind::Remainder) return checked_remainder(left, right);
}

// The caller has checked that a divisor is not 0.
inline Integer exact_arithmetic(Kind operation, const Integer& left, const Integer& right) {
  if (operation == Kind::Add) return left + right;
  if (operation == Kind::Subtract) return left - right;
  if (operation == Kind::Multiply) return left * right;
  if (operation == Kind::Divide) return left / right;
  if (operation == Kind::Remainder) return left % right;
  fail_on_kind(operation, "arithmetic");
}

template <Kind Relation, typename Left, typename Right>
bool relates(Left left, Right right) {
  if constexpr (Relation == Kind::Equal) return left == right;
  if constexpr (Relation == Kind::NotEqual) return left != right;
  if constexpr (Relation == Kind::Less) return left < right;
  if constexpr (Relation == Kind::LessEqual) return left <= right;
  if constexpr (Relation == Kind::Greater) return left > right;
  if constexpr (Relation == Kind::GreaterEqual) return left >= right;
}

template <Kind Relation>
bool relates_by_structure(const Cell& left, const Cell& right) {
  const auto order =
      is_ordering(Relation) ? compare_by_structure(left, right) : compare(left, right);
  return relates<Relation>(std::is_gt(order), std::is_lt(order));
}

// A `Node<K>` for the term's kind K, or null if that is not among these.
template <template <Kind> class Node, Kind First, Kind... Others, typename Context>
ExprPtr node_among(Context& context, Term term) {
  if (term.kind() == First) return std::make_unique<Node<First>>(context, term);
  if constexpr (sizeof...(Others) > 0) return node_among<Node, Others...>(context, term);
  return nullptr;
}

// The node for a binary operator, out of one family of node templates.
template <template <Kind> class Arithmetic, template <Kind> class Comparison,
          template <Kind> class Connective, typename Context>
ExprPtr binary_node(Context& context, Term term) {
  using enum Kind;
  if (term.kind() == Iff) return std::make_unique<Comparison<Equal>>(context, term);
  ExprPtr node = node_among<Arithmetic, Add, Subtract, Multiply, Divide, Remainder>(context, term);
  if (!node) {
    node = node_among<Comparison, Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual>(context,
                                                                                           term);
  }
  if (!node) node = node_among<Connective, And, Or, Implies>(context, term);
  if (!node) fail_on_kind(term.kind(), "a binary operator");
  return node;
}

}  // namespace b17::interp
