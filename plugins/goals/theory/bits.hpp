// Bit operations and wrapping arithmetic, as functions on integers with linear laws.
//
// Each is a symbol even where an operand is a literal, so code and specification that use the same
// operators agree by congruence. What the laws leave open goes to bit_vectors/.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "b17/goals.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

class Theory;
using BitOperation = IntegerFunction::Operation;

inline bool is_symmetric(BitOperation operation) {
  using enum IntegerFunction::Operation;
  return is_one_of(operation, WrapMultiply, And, Or, Xor);
}

Integer two_to_the(std::size_t exponent);
// Of an operation with one operand, the second is ignored.
Integer compute_bits(const IntegerFunction& function, const Integer& left, const Integer& right);

class Bits {
 public:
  explicit Bits(Theory& theory) : theory_(theory) {}

  // bits.cpp
  Formula apply(BitOperation operation, IntegerFormat format, Formulas operands);
  Formula wrap(IntegerFormat format, Formula value) {
    return apply(BitOperation::Wrap, format, {value});
  }
  // The entry of a symbol that means Builtin::BitOperation.
  const IntegerFunction& function(smt::FunctionId symbol) const;
  // Known for the exponents from 0 to 64.
  Symbol power_of_two();

 private:
  class Laws;  // laws/bit_laws.cpp

  // bits.cpp
  Symbol symbol(BitOperation operation, IntegerFormat format);
  // The value of the lowest bit that is set, or 2^64 if that is none of the first 64. Whatever lies
  // between 0 and it shares no bit with the number.
  Symbol lowest_bit();

  // laws/bit_laws.cpp
  void add_laws(const IntegerFunction& function);
  void add_literal_laws(const IntegerFunction& function, const Integer& literal);
  void add_product_laws(const IntegerFunction& function);

  Theory& theory_;
  std::map<std::tuple<BitOperation, std::uint8_t, bool>, Symbol> symbols_;
  std::optional<Symbol> power_of_two_;
  std::optional<Symbol> lowest_bit_;
  // The second operands that have had their laws: a literal, or nothing for any other.
  std::set<std::pair<smt::FunctionId, std::optional<Integer>>> operands_met_;
};

}  // namespace b17::goals
