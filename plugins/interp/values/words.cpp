#include "values/words.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "constructs/operators.hpp"

namespace b17::interp {
namespace {

using Word = std::optional<std::int64_t>;

std::uint64_t bits_of(std::int64_t word) { return static_cast<std::uint64_t>(word); }
bool is_word_of(std::int64_t word, IntegerFormat format) {
  return wrap_word(bits_of(word), format) == word;
}

template <Kind Operation>
Word unsigned_arithmetic(std::uint64_t left, std::uint64_t right) {
  std::uint64_t result = 0;
  bool faults = divides(Operation) && right == 0;
  if (faults) return std::nullopt;
  if constexpr (Operation == Kind::Add) faults = __builtin_add_overflow(left, right, &result);
  if constexpr (Operation == Kind::Subtract) faults = __builtin_sub_overflow(left, right, &result);
  if constexpr (Operation == Kind::Multiply) faults = __builtin_mul_overflow(left, right, &result);
  if constexpr (Operation == Kind::Divide) result = left / right;
  if constexpr (Operation == Kind::Remainder) result = left % right;
  return faults ? std::nullopt : Word(static_cast<std::int64_t>(result));
}

template <Kind Operation>
Word fitting(std::int64_t left, std::int64_t right, IntegerFormat format) {
  if (format == kU64) return unsigned_arithmetic<Operation>(bits_of(left), bits_of(right));
  // A remainder faults wherever its quotient does.
  if (Operation == Kind::Remainder && right == -1 && !fitting<Kind::Divide>(left, right, format)) {
    return std::nullopt;
  }
  const Word result = word_arithmetic<Operation>(left, right);
  return result && is_word_of(*result, format) ? result : std::nullopt;
}

Word negation(std::int64_t operand, std::int64_t /*right*/, IntegerFormat format) {
  return fitting<Kind::Subtract>(0, operand, format);
}

template <typename Function>
Word wrapping(std::int64_t left, std::int64_t right, IntegerFormat format) {
  return wrap_word(Function()(bits_of(left), bits_of(right)), format);
}

Word complement(std::int64_t operand, std::int64_t /*right*/, IntegerFormat format) {
  return wrap_word(~bits_of(operand), format);
}

template <Kind Operation>
Word shifting(std::int64_t operand, std::int64_t amount, IntegerFormat format) {
  const std::uint64_t by = bits_of(amount);
  if (by >= format.bits) return std::nullopt;
  if (Operation == Kind::ShiftRight && format.is_signed) return operand >> by;
  const std::uint64_t bits = bits_of(wrap_word(bits_of(operand), {format.bits, false}));
  const std::uint64_t rest = (format.bits - by) % format.bits;
  if constexpr (Operation == Kind::ShiftLeft) return wrap_word(bits << by, format);
  if constexpr (Operation == Kind::ShiftRight) return wrap_word(bits >> by, format);
  if constexpr (Operation == Kind::RotateLeft) return wrap_word(bits << by | bits >> rest, format);
  return wrap_word(bits >> by | bits << rest, format);
}

Word exact_cast(std::int64_t operand, std::int64_t from_u64, IntegerFormat format) {
  // The top bit means 2^63 in a u64, and a sign in any other type.
  if (operand < 0 && (from_u64 != 0) != (format == kU64)) return std::nullopt;
  return is_word_of(operand, format) ? Word(operand) : std::nullopt;
}

Word wrapping_cast(std::int64_t operand, std::int64_t /*from_u64*/, IntegerFormat format) {
  return wrap_word(bits_of(operand), format);
}

template <Kind Relation>
Word unsigned_order(std::int64_t left, std::int64_t right, IntegerFormat /*format*/) {
  return relates<Relation>(bits_of(left), bits_of(right));
}

struct WordRule {
  Kind kind;
  WordOperation operation;
};

constexpr auto kWordRules = std::to_array<WordRule>({
    {Kind::Add, fitting<Kind::Add>},
    {Kind::Subtract, fitting<Kind::Subtract>},
    {Kind::Multiply, fitting<Kind::Multiply>},
    {Kind::Divide, fitting<Kind::Divide>},
    {Kind::Remainder, fitting<Kind::Remainder>},
    {Kind::Neg, negation},
    {Kind::WrapAdd, wrapping<std::plus<>>},
    {Kind::WrapSubtract, wrapping<std::minus<>>},
    {Kind::WrapMultiply, wrapping<std::multiplies<>>},
    {Kind::BitAnd, wrapping<std::bit_and<>>},
    {Kind::BitOr, wrapping<std::bit_or<>>},
    {Kind::BitXor, wrapping<std::bit_xor<>>},
    {Kind::BitNot, complement},
    {Kind::ShiftLeft, shifting<Kind::ShiftLeft>},
    {Kind::ShiftRight, shifting<Kind::ShiftRight>},
    {Kind::RotateLeft, shifting<Kind::RotateLeft>},
    {Kind::RotateRight, shifting<Kind::RotateRight>},
    {Kind::Cast, exact_cast},
    {Kind::WrapCast, wrapping_cast},
    {Kind::Less, unsigned_order<Kind::Less>},
    {Kind::LessEqual, unsigned_order<Kind::LessEqual>},
    {Kind::Greater, unsigned_order<Kind::Greater>},
    {Kind::GreaterEqual, unsigned_order<Kind::GreaterEqual>},
});

}  // namespace

bool is_in_range(const Cell& number, IntegerFormat format) {
  return !number.has_object() && exact_cast(number.word(), number.tag() == Tag::High, format);
}

std::uint64_t low_bits(const Cell& number) {
  if (!number.has_object()) return bits_of(number.word());
  return bits_of(IntegerFormat().wrap(number.number()).to_i64());
}

WordOperation word_operation(Kind kind) {
  const auto* rule = std::ranges::find(kWordRules, kind, &WordRule::kind);
  if (rule == kWordRules.end()) fail_on_kind(kind, "an operation on words");
  return rule->operation;
}

}  // namespace b17::interp
