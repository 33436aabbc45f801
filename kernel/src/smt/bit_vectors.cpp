// Building bit-vector expressions.
#include <algorithm>

#include "b17/errors.hpp"
#include "b17/formulas.hpp"

namespace b17::smt {
namespace {

void require_of_bits(bool condition, const char* what) {
  if (!condition) throw Fault(std::string("an ill-formed bit-vector formula: ") + what);
}

Node bit_vector_node(BitVectorOp op, SortId sort, std::uint32_t second = 0) {
  return {
      .op = Op::BitVector, .sort = sort, .first = static_cast<std::uint32_t>(op), .second = second};
}

}  // namespace

SortId Formulas::bit_vector_sort(std::uint32_t width) {
  require_of_bits(width > 0, "no width");
  const auto known = std::ranges::find(sorts_, width, &Sort::width);
  if (known != sorts_.end()) return static_cast<SortId>(known - sorts_.begin());
  return add_sort({.kind = SortKind::BitVector, .width = width});
}

bool Formulas::has_bit_vectors() const {
  return std::ranges::find(sorts_, SortKind::BitVector, &Sort::kind) != sorts_.end();
}

Expr Formulas::bit_vector(const Integer& value, std::uint32_t width) {
  constexpr std::uint32_t kStep = 32;
  Integer modulus = std::int64_t{1} << (width % kStep);
  for (std::uint32_t left = width / kStep; left > 0; --left) {
    modulus = modulus * (std::int64_t{1} << kStep);
  }
  const Expr low_bits = number(value - modulus * floor_divide(value, modulus));
  return intern(bit_vector_node(BitVectorOp::Literal, bit_vector_sort(width)), {&low_bits, 1});
}

Expr Formulas::bit_vector(BitVectorOp op, const Exprs& operands) {
  using enum BitVectorOp;
  require_of_bits(op != Literal && op <= Concat, "an operation that needs a width");
  require_of_bits(operands.size() == (op == Not || op == Negate ? 1U : 2U),
                  "a wrong number of operands");
  const std::uint32_t first = width_of(operands.front());
  const std::uint32_t last = width_of(operands.back());
  require_of_bits(first > 0 && last > 0, "an operand that is no bit-vector");
  if (op == Concat) return intern(bit_vector_node(op, bit_vector_sort(first + last)), operands);
  expect(operands.back(), sort_of(operands.front()));
  const bool compares = op == Less || op == LessSigned;
  return intern(bit_vector_node(op, compares ? kBool : sort_of(operands.front())), operands);
}

Expr Formulas::extract(Expr operand, std::uint32_t lowest, std::uint32_t width) {
  require_of_bits(lowest + width <= width_of(operand), "bits that are not there");
  if (width == width_of(operand)) return operand;
  return intern(bit_vector_node(BitVectorOp::Extract, bit_vector_sort(width), lowest),
                {&operand, 1});
}

Expr Formulas::extend(Expr operand, bool is_signed, std::uint32_t width) {
  require_of_bits(0 < width_of(operand) && width_of(operand) <= width, "an extension that cuts");
  if (width == width_of(operand)) return operand;
  const BitVectorOp op = is_signed ? BitVectorOp::SignExtend : BitVectorOp::ZeroExtend;
  return intern(bit_vector_node(op, bit_vector_sort(width)), {&operand, 1});
}

}  // namespace b17::smt
