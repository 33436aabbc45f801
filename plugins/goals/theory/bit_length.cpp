// `bit_length`. Its definition would unfold for ever, so it is stated as a relation between two
// applications, which makes no new one.
#include <cstddef>
#include <cstdint>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

constexpr std::int64_t kWordBits = 64;

// Whether the plain encoding says which numbers have at most this many bits.
bool is_common_width(std::int64_t bits) {
  return bits <= 2 || is_one_of(bits, 8, 16, 31, 32, 63, kWordBits);
}

Formula power_of_two(Formula near, std::int64_t exponent) {
  return near.number(two_to_the(smt::index(exponent)));
}

}  // namespace

Formula Theory::bit_length(Formula value) {
  if (value.op() == smt::Op::Number) {
    const Integer& known = store().number_of(value);
    return number(known.sign() > 0 ? static_cast<std::int64_t>(known.bit_width()) : 0);
  }
  if (bit_length_) return (*bit_length_)(value);
  const Symbol bits =
      bit_length_.emplace(declare(Builtin::BitLength, "bit_length", {smt::kInt}, smt::kInt));
  const Formula a = bound(smt::kInt, 0);
  const Formula b = bound(smt::kInt, 1);

  Formulas bounds{0 <= bits(a), implies(0 <= a, bits(a) <= a)};
  for (std::int64_t width = 0; width <= kWordBits; ++width) {
    if (encoding().costly_laws || is_common_width(width)) bounds.push_back(fits_width(a, width));
  }
  axiom("the bounds of bit_length", {bits}, forall({a}, all_of(bounds), {{bits(a)}}));
  if (!encoding().laws) return bits(value);

  Formulas relations;
  for (const std::int64_t shift : {0, 1, 2, 3, 4, 8}) {
    if (encoding().costly_laws || shift <= 2) relations.push_back(shifted_bits(a, b, shift));
  }
  axiom("bit_length of two numbers", {bits},
        forall({a, b}, all_of(relations), {{bits(a), bits(b)}}));
  const Symbol power = bits_.power_of_two();
  axiom("bit_length and a power of two", {bits, power},
        forall({a, b},
               implies(up_to(b, number(kWordBits)), equal(a < power(b), bits(a) <= b)) &&
                   implies(below(b, number(kWordBits)),
                           equal(a < power(b) + power(b), bits(a) <= b + 1)),
               {{bits(a), power(b)}}));
  return bits(value);
}

Formula Theory::fits_width(Formula value, std::int64_t width) {
  return equal(value < power_of_two(value, width), bit_length(value) <= width);
}

Formula Theory::shifted_bits(Formula low, Formula high, std::int64_t shift) {
  const Formula gap = bit_length(high) - bit_length(low);
  if (shift == 0) return implies(low <= high, 0 <= gap);
  const Formula scale = power_of_two(low, shift);
  const Formula is_wide = power_of_two(low, shift - 1) <= high;
  return implies(scale * low <= high && is_wide, shift <= gap) &&
         implies(high < scale * low + scale, gap <= shift);
}

Formula Theory::bits_of_product(Formula whole, Formula left, Formula right) {
  const Formula sum = bit_length(left) + bit_length(right);
  return implies(0 < left && 0 < right && equal(whole, linear_product(left, right)),
                 sum - 1 <= bit_length(whole) && bit_length(whole) <= sum);
}

}  // namespace b17::goals
