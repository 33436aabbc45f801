#include "theory/bits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "b17/errors.hpp"
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// Sign-extended, if the format is signed.
std::uint64_t machine_word(IntegerFormat format, const Integer& value) {
  return static_cast<std::uint64_t>(IntegerFormat{}.wrap(format.wrap(value)).to_i64());
}

bool is_literal_operand(Formula operand) { return operand.op() == smt::Op::Number; }

}  // namespace

Integer two_to_the(std::size_t exponent) {
  constexpr std::size_t kStep = 62;
  Integer power = std::int64_t{1} << (exponent % kStep);
  for (std::size_t left = exponent / kStep; left > 0; --left) {
    power = power * (std::int64_t{1} << kStep);
  }
  return power;
}

Integer compute_bits(const IntegerFunction& function, const Integer& left, const Integer& right) {
  const IntegerFormat format = function.format;
  const std::uint64_t a = machine_word(format, left);
  const std::uint64_t b = machine_word(format, right);
  const std::uint64_t amount = b % format.bits;
  const auto result = [&](std::uint64_t word) {
    return format.wrap(static_cast<std::int64_t>(word));
  };
  const auto rotated_left = [&](std::uint64_t by) {
    const std::uint64_t own = machine_word({.bits = format.bits, .is_signed = false}, left);
    return result(by == 0 ? own : own << by | own >> (format.bits - by));
  };
  // clang-format off
  switch (function.operation) {
    using enum IntegerFunction::Operation;
    case Wrap:         return result(a);
    case WrapMultiply: return result(a * b);
    case Not:          return result(~a);
    case And:          return result(a & b);
    case Or:           return result(a | b);
    case Xor:          return result(a ^ b);
    case ShiftLeft:    return result(a << amount);
    case ShiftRight:   return floor_divide(format.wrap(left), two_to_the(amount));
    case RotateLeft:   return rotated_left(amount);
    case RotateRight:  return rotated_left((format.bits - amount) % format.bits);
    case Quotient:
    case Remainder:    break;
  }
  // clang-format on
  throw Fault("a division is no bit operation");
}

Formula Bits::apply(BitOperation operation, IntegerFormat format, Formulas operands) {
  const auto value = [&](Formula literal) { return theory_.store().number_of(literal); };
  if (std::ranges::all_of(operands, is_literal_operand)) {
    return theory_.number(compute_bits({.operation = operation, .format = format},
                                       value(operands.front()), value(operands.back())));
  }
  const Symbol applied = symbol(operation, format);
  if (operands.size() == 1) return applied.apply(operands);

  if (is_symmetric(operation) && is_literal_operand(operands.front())) {
    std::swap(operands.front(), operands.back());
  }
  std::optional<Integer> literal;
  if (is_literal_operand(operands.back())) literal = value(operands.back());
  if (!theory_.encoding().opaque_bits && operands_met_.emplace(applied.id(), literal).second) {
    const IntegerFunction met{applied.id(), operation, format};
    if (literal) {
      add_literal_laws(met, *literal);
    } else if (theory_.encoding().laws) {
      add_product_laws(met);
    }
  }
  return applied.apply(operands);
}

const IntegerFunction& Bits::function(smt::FunctionId symbol) const {
  const std::vector<IntegerFunction>& all = theory_.set().integer_functions;
  const auto found = std::ranges::find(all, symbol, &IntegerFunction::function);
  if (found == all.end()) throw Fault("a symbol is no bit operation");
  return *found;
}

Symbol Bits::symbol(BitOperation operation, IntegerFormat format) {
  const std::tuple key(operation, format.bits, format.is_signed);
  if (const auto known = symbols_.find(key); known != symbols_.end()) return known->second;
  constexpr std::array kNames{"as%", "*%", "~", "&", "|", "^", "<<", ">>", "rotl", "rotr"};
  const bool is_unary = is_one_of(operation, BitOperation::Wrap, BitOperation::Not);
  const Symbol made = theory_.declare(
      Builtin::BitOperation, fmt::format("{} {}", kNames.at(smt::index(operation)), format.name()),
      std::vector(is_unary ? 1 : 2, smt::kInt), smt::kInt);
  symbols_.emplace(key, made);
  const IntegerFunction function{made.id(), operation, format};
  theory_.set().integer_functions.push_back(function);
  add_laws(function);
  return made;
}

Symbol Bits::power_of_two() {
  if (power_of_two_) return *power_of_two_;
  const Symbol power =
      power_of_two_.emplace(theory_.declare(Builtin::PowerOfTwo, "2^", {smt::kInt}, smt::kInt));
  const Formula j = theory_.bound(smt::kInt, 0);
  const Formula k = theory_.bound(smt::kInt, 1);
  constexpr std::int64_t kWidest = 64;
  Formulas cases{implies(up_to(k, k.number(kWidest)), k < power(k))};
  for (const std::int64_t exponent : {0, 1, 7, 8, 15, 16, 31, 32, 63, 64}) {
    const Formula value = k.number(two_to_the(smt::index(exponent)));
    cases.push_back(implies(equal(k, exponent), equal(power(k), value)));
    cases.push_back(implies(below(k, k.number(exponent)), power(k) + power(k) <= value));
  }
  theory_.axiom("powers of two", {power}, forall({k}, theory_.all_of(cases), {{power(k)}}));
  const Formula twice = power(j) + power(j);
  theory_.axiom(
      "a greater power of two", {power},
      forall({j, k},
             implies(below(j, k) && k <= kWidest,
                     twice <= power(k) && implies(equal(k, j + 1), equal(twice, power(k)))),
             {{power(j), power(k)}}));
  return power;
}

Symbol Bits::lowest_bit() {
  if (lowest_bit_) return *lowest_bit_;
  const Symbol lowest = lowest_bit_.emplace(
      theory_.declare(Builtin::LowestBit, "lowest bit", {smt::kInt}, smt::kInt));
  const Formula a = theory_.bound(smt::kInt, 0);
  const Formula of_zero = a.number(two_to_the(64));
  theory_.axiom(
      "the lowest bit", {lowest},
      forall({a}, 0 < lowest(a) && implies(equal(a, 0), equal(lowest(a), of_zero)), {{lowest(a)}}));
  return lowest;
}

}  // namespace b17::goals
