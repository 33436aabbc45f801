#include "bit_vectors/words.hpp"

#include <algorithm>
#include <utility>

#include "theory/bits.hpp"

namespace b17::goals::bit_vectors {

using smt::BitVectorOp;

std::uint32_t Words::width_for(const Integer& low, const Integer& high) {
  const std::size_t above = high.sign() > 0 ? high.bit_width() : 0;
  if (low.sign() >= 0) return static_cast<std::uint32_t>(std::max<std::size_t>(above, 1));
  const std::size_t under = low == -1 ? 0 : (low + 1).bit_width();
  return static_cast<std::uint32_t>(std::max(above, under) + 1);
}

Formula Words::resized(const Word& word, std::uint32_t width) const {
  if (word.low == word.high) return {store_, store_.bit_vector(word.low, width)};
  return {store_, width <= this->width(word)
                      ? store_.extract(word.bits, 0, width)
                      : store_.extend(word.bits, word.low.sign() < 0, width)};
}

Formula Words::as_signed(const Word& word) const { return resized(word, width(word) + 1); }

Formula Words::operate(BitVectorOp op, const Formulas& operands) {
  const std::size_t bits = store_.width_of(operands.front());
  const bool is_quadratic =
      is_one_of(op, BitVectorOp::Multiply, BitVectorOp::Divide, BitVectorOp::Remainder);
  cost_ += is_quadratic ? bits * bits / 2 : bits;
  return {store_, store_.bit_vector(op, exprs(operands))};
}

Word Words::literal(const Integer& value) const {
  return {{store_, store_.bit_vector(value, width_for(value, value))}, value, value, truth(true)};
}

Word Words::bounded(const Integer& low, const Integer& high) {
  if (low == high) return literal(low);
  const std::uint32_t bits = width_for(low, high);
  const Integer least = low.sign() < 0 ? -two_to_the(bits - 1) : 0;
  const Word any{variable(store_.bit_vector_sort(bits)), least, least + two_to_the(bits) - 1};
  query_.assumptions.push_back(!bits_less(any, literal(low)) && !bits_less(literal(high), any));
  return {any.bits, low, high, truth(true)};
}

Word Words::unknown(const std::optional<Integer>& low, const std::optional<Integer>& high) {
  if (low && high && *high < *low) {
    query_.assumptions.push_back(truth(false));
    return literal(0);
  }
  if (low && high && width_for(*low, *high) <= kMostBits / 2) return bounded(*low, *high);
  const Integer edge = two_to_the(kLowBits);
  Word word = bounded(low && *low >= -edge ? std::min<Integer>(*low, 0) : -2 * edge,
                      high && *high < edge ? std::max<Integer>(*high, 0) : 2 * edge - 1);
  word.exact = in_core(word);
  return word;
}

Word Words::choose(Formula condition, const Word& then, const Word& otherwise) {
  if (condition.op() == smt::Op::True) return then;
  if (condition.op() == smt::Op::False) return otherwise;
  Integer low = std::min(then.low, otherwise.low);
  Integer high = std::max(then.high, otherwise.high);
  const std::uint32_t bits = width_for(low, high);
  cost_ += bits;
  return {ite(condition, resized(then, bits), resized(otherwise, bits)), std::move(low),
          std::move(high), ite(condition, then.exact, otherwise.exact),
          then.saturates && otherwise.saturates};
}

// The result fits the width, so it is right if it is right modulo 2^width.
Word Words::in_ring(BitVectorOp op, const Word& left, const Word& right, Integer low,
                    Integer high) {
  const std::uint32_t bits = width_for(low, high);
  const Formula exact = left.exact && right.exact;
  return {operate(op, {resized(left, bits), resized(right, bits)}), std::move(low), std::move(high),
          exact, exact.op() == smt::Op::True};
}

Word Words::add(const Word& left, const Word& right) {
  return in_ring(BitVectorOp::Add, left, right, left.low + right.low, left.high + right.high);
}

Word Words::subtract(const Word& left, const Word& right) {
  return in_ring(BitVectorOp::Subtract, left, right, left.low - right.high, left.high - right.low);
}

std::optional<Word> Words::multiply(const Word& left, const Word& right) {
  if (width(left) + width(right) > kMostBits) return std::nullopt;
  const auto [low, high] = std::ranges::minmax(
      {left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
  const std::size_t before = cost_;
  Word product = in_ring(BitVectorOp::Multiply, left, right, low, high);
  // The bits that only extend an operand cost next to nothing.
  cost_ = before + std::size_t{width(left)} * width(right);
  return product;
}

Formula Words::bits_less(const Word& left, const Word& right) {
  if (left.high < right.low || right.high <= left.low) return truth(left.high < right.low);
  const Integer low = std::min(left.low, right.low);
  const std::uint32_t bits = width_for(low, std::max(left.high, right.high));
  return operate(low.sign() < 0 ? BitVectorOp::LessSigned : BitVectorOp::Less,
                 {resized(left, bits), resized(right, bits)});
}

Formula Words::bits_equal(const Word& left, const Word& right) {
  if (left.high < right.low || right.high < left.low) return truth(false);
  const std::uint32_t bits =
      width_for(std::min(left.low, right.low), std::max(left.high, right.high));
  cost_ += bits;
  return goals::equal(resized(left, bits), resized(right, bits));
}

Formula Words::in_core(const Word& word) {
  const Integer edge = two_to_the(kLowBits);
  if (-edge <= word.low && word.high < edge) return truth(true);
  const std::uint32_t count = width(word) - kLowBits;
  const Formula top(store_, store_.extract(word.bits, kLowBits, count));
  const auto is = [&](const Integer& value) {
    return goals::equal(top, top.with(store_.bit_vector(value, count)));
  };
  return word.low.sign() < 0 ? is(0) || is(-1) : is(0);
}

// Where the words compare as their integers do.
Formula Words::can_compare(const Word& left, const Word& right) {
  Formula can = left.exact && right.exact;
  if (can.op() == smt::Op::True) return can;
  if (left.saturates) can = can || (right.exact && in_core(right));
  if (right.saturates) can = can || (left.exact && in_core(left));
  return can;
}

Formula Words::less(const Word& left, const Word& right) {
  const Formula can = can_compare(left, right);
  const Formula answer = bits_less(left, right);
  return can.op() == smt::Op::True ? answer : ite(can, answer, variable(smt::kBool));
}

Formula Words::equal(const Word& left, const Word& right) {
  const Formula can = can_compare(left, right);
  const Formula answer = bits_equal(left, right);
  if (can.op() == smt::Op::True) return answer;
  return goals::equal(resized(left, kLowBits), resized(right, kLowBits)) &&
         ite(can, answer, variable(smt::kBool));
}

}  // namespace b17::goals::bit_vectors
