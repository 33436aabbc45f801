// What runtime and ghost operators have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "b17/support/arithmetic.hpp"
#include "machine/code.hpp"

namespace b17::interp {

constexpr bool divides(Kind operation) {
  return operation == Kind::Divide || operation == Kind::Remainder;
}

constexpr bool is_comparison(Kind kind) {
  return kind >= Kind::Equal && kind <= Kind::GreaterEqual;
}

// Nothing where the result is no i64, or there is none.
template <Kind Operation>
std::optional<std::int64_t> word_arithmetic(std::int64_t left, std::int64_t right) {
  if constexpr (Operation == Kind::Add) return checked_add(left, right);
  if constexpr (Operation == Kind::Subtract) return checked_subtract(left, right);
  if constexpr (Operation == Kind::Multiply) return checked_multiply(left, right);
  if constexpr (Operation == Kind::Divide) return checked_divide(left, right);
  if constexpr (Operation == Kind::Remainder) return checked_remainder(left, right);
}

// A divisor is not 0.
inline Integer exact_arithmetic(Kind operation, const Integer& left, const Integer& right) {
  if (operation == Kind::Add) return left + right;
  if (operation == Kind::Subtract) return left - right;
  if (operation == Kind::Multiply) return left * right;
  return operation == Kind::Divide ? left / right : left % right;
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

// `(+ 1 2)`, as a fault's detail shows an operation.
inline std::string applied(Kind operation, const Integer& left, const Integer& right) {
  return "(" + std::string(keyword(operation)) + " " + left.str() + " " + right.str() + ")";
}

// The node for a binary operator, out of one family of node templates.
template <template <Kind> class Arithmetic, template <Kind> class Comparison,
          template <Kind> class Connective, typename Context>
ExprPtr binary_node(Context& context, Term term) {
  switch (term.kind()) {
      // clang-format off
    case Kind::Add: return std::make_unique<Arithmetic<Kind::Add>>(context, term);
    case Kind::Subtract: return std::make_unique<Arithmetic<Kind::Subtract>>(context, term);
    case Kind::Multiply: return std::make_unique<Arithmetic<Kind::Multiply>>(context, term);
    case Kind::Divide: return std::make_unique<Arithmetic<Kind::Divide>>(context, term);
    case Kind::Remainder: return std::make_unique<Arithmetic<Kind::Remainder>>(context, term);
    case Kind::Equal: return std::make_unique<Comparison<Kind::Equal>>(context, term);
    case Kind::NotEqual: return std::make_unique<Comparison<Kind::NotEqual>>(context, term);
    case Kind::Less: return std::make_unique<Comparison<Kind::Less>>(context, term);
    case Kind::LessEqual: return std::make_unique<Comparison<Kind::LessEqual>>(context, term);
    case Kind::Greater: return std::make_unique<Comparison<Kind::Greater>>(context, term);
    case Kind::GreaterEqual: return std::make_unique<Comparison<Kind::GreaterEqual>>(context, term);
    case Kind::And: return std::make_unique<Connective<Kind::And>>(context, term);
    case Kind::Or: return std::make_unique<Connective<Kind::Or>>(context, term);
    default: return std::make_unique<Connective<Kind::Implies>>(context, term);
      // clang-format on
  }
}

}  // namespace b17::interp
