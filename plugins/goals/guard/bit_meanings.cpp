// What the symbols of bit operations and of the order compute: one bit or one part at a time.
#include <algorithm>
#include <bitset>
#include <cstddef>

#include "b17/errors.hpp"
#include "guard/model.hpp"

namespace b17::goals {
namespace {

// The low 64, in two's complement.
std::bitset<64> binary_digits(const Integer& value) {
  return static_cast<std::uint64_t>(IntegerFormat{}.wrap(value).to_i64());
}

}  // namespace

Integer Model::bit_operation(const IntegerFunction& function, const Integer& left,
                             const Integer& right) {
  using enum IntegerFunction::Operation;
  const std::size_t width = function.format.bits;
  const bool is_signed = function.format.is_signed;
  const auto a = binary_digits(function.operation == WrapMultiply ? left * right : left);
  const auto b = binary_digits(right);
  const std::size_t by = b.to_ullong() % width;
  const auto digit = [&](std::size_t at) -> bool {
    // clang-format off
    switch (function.operation) {
      case Wrap:
      case WrapMultiply: return a[at];
      case Not:          return !a[at];
      case And:          return a[at] && b[at];
      case Or:           return a[at] || b[at];
      case Xor:          return a[at] != b[at];
      case ShiftLeft:    return at >= by && a[at - by];
      case ShiftRight:   return at + by < width ? a[at + by] : is_signed && a[width - 1];
      case RotateLeft:   return a[(at + width - by) % width];
      case RotateRight:  return a[(at + by) % width];
      case Quotient:
      case Remainder:    break;
    }
    // clang-format on
    throw Fault("the axiom guard took a division for a bit operation");
  };
  std::bitset<64> digits;
  for (std::size_t at = 0; at < width; ++at) digits[at] = digit(at);
  return function.format.wrap(static_cast<std::int64_t>(digits.to_ullong()));
}

Integer Model::lowest_bit(const Integer& value) {
  Integer bit = 1;
  for (int at = 0; at < 64 && (value % (bit + bit)).sign() == 0; ++at) bit = bit + bit;
  return bit;
}

// Near a power of two, or any bits at all under a run of zeros and above another.
Integer Model::draw_bits(SplitMix64& random) {
  const std::uint64_t top = random.below(3) == 0 ? random.below(64) : random.below(9);
  const Integer power = two_to_the(top + random.below(2));
  const Integer near = power + (static_cast<std::int64_t>(random.below(3)) - 1);
  const std::uint64_t bits = random.next() >> (63 - top) << random.below(top + 1);
  const Integer any = IntegerFormat{.is_signed = false}.wrap(static_cast<std::int64_t>(bits));
  const Integer& size = random.below(3) == 0 ? near : any;
  return random.below(4) == 0 ? -size : size;
}

Integer Model::draw_relative(const Integer& number, SplitMix64& random) {
  const auto width = [](const Integer& of) { return static_cast<std::int64_t>(of.bit_width()); };
  if (random.below(3) == 0) {
    return random.below(2) == 0 ? width(number) : width(lowest_bit(number)) - 1;
  }
  const Integer scale = std::int64_t{2} << (random.below(2) == 0 ? 0 : random.below(8));
  const Integer slip = static_cast<std::int64_t>(random.below(3)) - 1;
  return (random.below(2) == 0 ? number * scale : number / scale) + slip;
}

// A sequence's number is 0, and a data value's is its constructor.
bool Model::precedes(const Concrete& left, const Concrete& right) {
  if (left.number != right.number) return left.number < right.number;
  return std::ranges::lexicographical_compare(left.parts, right.parts, precedes);
}

}  // namespace b17::goals
