// Bit operations and division on words.
#include <algorithm>
#include <bit>

#include "b17/errors.hpp"
#include "bit_vectors/words.hpp"
#include "theory/bits.hpp"

namespace b17::goals::bit_vectors {

Word Words::bit_operation(const IntegerFunction& function, const Word& left, const Word& right) {
  using Op = smt::BitVectorOp;
  const IntegerFormat format = function.format;
  const Formula a = resized(left, format.bits);
  const auto word = [&](Formula bits) {
    return Word{bits, format.min(), format.max(), truth(true)};
  };
  const auto with_right = [&](Op op) {
    return word(operate(op, {a, resized(right, format.bits)}));
  };
  const auto amount = [&] {
    const auto bits = static_cast<std::uint32_t>(std::countr_zero(format.bits));
    return a.with(store_.extend(resized(right, bits), false, format.bits));
  };
  const auto shift = [&](Op op) { return word(operate(op, {a, amount()})); };
  const auto rotate = [&](Op out, Op back) {
    const Formula rest =
        operate(Op::Subtract, {resized(literal(format.bits), format.bits), amount()});
    return word(operate(Op::Or, {operate(out, {a, amount()}), operate(back, {a, rest})}));
  };
  // clang-format off
  switch (function.operation) {
    using enum IntegerFunction::Operation;
    case Wrap:         return word(a);
    case WrapMultiply: return with_right(Op::Multiply);
    case Not:          return word(operate(Op::Not, {a}));
    case And:          return with_right(Op::And);
    case Or:           return with_right(Op::Or);
    case Xor:          return with_right(Op::Xor);
    case ShiftLeft:    return shift(Op::ShiftLeft);
    case ShiftRight:   return shift(format.is_signed ? Op::ShiftRightSigned : Op::ShiftRight);
    case RotateLeft:   return rotate(Op::ShiftLeft, Op::ShiftRight);
    case RotateRight:  return rotate(Op::ShiftRight, Op::ShiftLeft);
    case Quotient:
    case Remainder:    break;
  }
  // clang-format on
  throw Fault("a division is no bit operation");
}

Word Words::floor_division(const Word& dividend, const Integer& divisor, bool wants_remainder) {
  const Integer low = floor_divide(dividend.low, divisor);
  const Integer high = floor_divide(dividend.high, divisor);
  const auto shift = static_cast<std::uint32_t>(divisor.bit_width() - 1);
  const bool is_power_of_two = divisor == two_to_the(shift);
  Word result;
  if (!is_power_of_two) {
    // A product by a literal is a much smaller circuit than a division.
    const Word quotient = bounded(low, high);
    const Word remainder = bounded(0, divisor - 1);
    const Word multiple = in_ring(smt::BitVectorOp::Multiply, literal(divisor), quotient,
                                  divisor * low, divisor * high);
    query_.assumptions.push_back(bits_equal(dividend, add(multiple, remainder)));
    result = wants_remainder ? remainder : quotient;
  } else if (wants_remainder) {
    if (shift == 0) return literal(0);
    result = {resized(dividend, shift), 0, divisor - 1, truth(true)};
    if (shift <= kLowBits) return result;
  } else {
    const std::uint32_t bits = width_for(low, high);
    result = {{store_, store_.extract(resized(dividend, shift + bits), shift, bits)}, low, high};
  }
  result.exact = dividend.exact;
  return result;
}

Word Words::truncating_division(const Word& dividend, const Word& divisor, bool wants_remainder) {
  const Word zero = literal(0);
  const auto signed_as = [&](Formula is_negative, const Word& word) {
    return is_negative.op() == smt::Op::False ? word
                                              : choose(is_negative, subtract(zero, word), word);
  };
  const auto largest = [](const Word& word) { return std::max(-word.low, word.high); };
  const Formula dividend_is_negative = bits_less(dividend, zero);
  const Formula divisor_is_negative = bits_less(divisor, zero);
  const std::uint32_t bits = width_for(0, std::max(largest(dividend), largest(divisor)));
  const Word magnitude{
      operate(wants_remainder ? smt::BitVectorOp::Remainder : smt::BitVectorOp::Divide,
              {resized(signed_as(dividend_is_negative, dividend), bits),
               resized(signed_as(divisor_is_negative, divisor), bits)}),
      0, two_to_the(bits) - 1, truth(true)};
  const Formula signs_differ = (dividend_is_negative && !divisor_is_negative) ||
                               (divisor_is_negative && !dividend_is_negative);
  Word result = signed_as(wants_remainder ? dividend_is_negative : signs_differ, magnitude);
  result.exact = dividend.exact && divisor.exact && !bits_equal(divisor, zero);
  return result;
}

}  // namespace b17::goals::bit_vectors
