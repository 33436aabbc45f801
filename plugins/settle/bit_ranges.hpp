// Where the result of a bit operation lies, whatever its first operand.
#pragma once

#include <cstdint>
#include <optional>

#include "b17/goals.hpp"
#include "rules.hpp"

namespace b17::settle {

// `literal` is its second operand, if that is a number.
inline Interval range_of_bits(const IntegerFunction& function,
                              const std::optional<Integer>& literal) {
  using enum IntegerFunction::Operation;
  if (!function.is_bit_operation()) return {};
  const IntegerFormat format = function.format;
  if (literal && literal->sign() >= 0 && format.holds(*literal)) {
    if (function.operation == And) return {0, literal};
    if (function.operation == Or && !format.is_signed) return {literal, format.max()};
    if (function.operation == ShiftRight && *literal < format.bits) {
      Integer power = 1;
      for (std::int64_t left = literal->to_i64(); left > 0; --left) power = power + power;
      return {floor_divide(format.min(), power), floor_divide(format.max(), power)};
    }
  }
  return {format.min(), format.max()};
}

}  // namespace b17::settle
