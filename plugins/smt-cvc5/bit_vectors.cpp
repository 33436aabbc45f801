// The operations on bit-vectors, as cvc5's.
#include "b17/errors.hpp"
#include "translation.hpp"

namespace b17::smt_cvc5 {

cvc5::Term Translation::bit_vector_operation(smt::Expr expr,
                                             const std::vector<cvc5::Term>& operands) {
  using cvc5::Kind;
  const smt::Node& node = formulas_.node(expr);
  const smt::Expr first = formulas_.operands(expr).front();
  const std::uint32_t width = formulas_.width_of(expr);
  const auto make = [&](Kind kind, const std::vector<std::uint32_t>& indexes = {}) {
    return solver_.mkTerm(solver_.mkOp(kind, indexes), operands);
  };
  const auto extend = [&](Kind kind) { return make(kind, {width - formulas_.width_of(first)}); };
  // clang-format off
  switch (static_cast<smt::BitVectorOp>(node.first)) {
    using enum smt::BitVectorOp;
    case Literal:          return solver_.mkBitVector(width, formulas_.number_of(first).str(), 10);
    case Not:              return make(Kind::BITVECTOR_NOT);
    case Negate:           return make(Kind::BITVECTOR_NEG);
    case And:              return make(Kind::BITVECTOR_AND);
    case Or:               return make(Kind::BITVECTOR_OR);
    case Xor:              return make(Kind::BITVECTOR_XOR);
    case Add:              return make(Kind::BITVECTOR_ADD);
    case Subtract:         return make(Kind::BITVECTOR_SUB);
    case Multiply:         return make(Kind::BITVECTOR_MULT);
    case Divide:           return make(Kind::BITVECTOR_UDIV);
    case Remainder:        return make(Kind::BITVECTOR_UREM);
    case ShiftLeft:        return make(Kind::BITVECTOR_SHL);
    case ShiftRight:       return make(Kind::BITVECTOR_LSHR);
    case ShiftRightSigned: return make(Kind::BITVECTOR_ASHR);
    case Less:             return make(Kind::BITVECTOR_ULT);
    case LessSigned:       return make(Kind::BITVECTOR_SLT);
    case Concat:           return make(Kind::BITVECTOR_CONCAT);
    case Extract:          return make(Kind::BITVECTOR_EXTRACT, {node.second + width - 1, node.second});
    case ZeroExtend:       return extend(Kind::BITVECTOR_ZERO_EXTEND);
    case SignExtend:       return extend(Kind::BITVECTOR_SIGN_EXTEND);
  }
  // clang-format on
  throw Fault("a query holds an unknown operation");
}

}  // namespace b17::smt_cvc5
