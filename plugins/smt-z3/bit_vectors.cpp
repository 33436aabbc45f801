// The operations on bit-vectors, as Z3's.
#include "b17/errors.hpp"
#include "translation.hpp"

namespace b17::smt_z3 {

Z3_ast Translation::bit_vector_operation(smt::Expr expr) {
  const smt::Node& node = formulas_.node(expr);
  const smt::Expr first = formulas_.operands(expr).front();
  const std::uint32_t width = formulas_.width_of(expr);
  Z3_ast a = operands_.front();
  Z3_ast b = operands_.back();
  // clang-format off
  switch (static_cast<smt::BitVectorOp>(node.first)) {
    using enum smt::BitVectorOp;
    case Literal:
      return Z3_mk_numeral(context_, formulas_.number_of(first).str().c_str(), sort(node.sort));
    case Not:              return Z3_mk_bvnot(context_, a);
    case Negate:           return Z3_mk_bvneg(context_, a);
    case And:              return Z3_mk_bvand(context_, a, b);
    case Or:               return Z3_mk_bvor(context_, a, b);
    case Xor:              return Z3_mk_bvxor(context_, a, b);
    case Add:              return Z3_mk_bvadd(context_, a, b);
    case Subtract:         return Z3_mk_bvsub(context_, a, b);
    case Multiply:         return Z3_mk_bvmul(context_, a, b);
    case Divide:           return Z3_mk_bvudiv(context_, a, b);
    case Remainder:        return Z3_mk_bvurem(context_, a, b);
    case ShiftLeft:        return Z3_mk_bvshl(context_, a, b);
    case ShiftRight:       return Z3_mk_bvlshr(context_, a, b);
    case ShiftRightSigned: return Z3_mk_bvashr(context_, a, b);
    case Less:             return Z3_mk_bvult(context_, a, b);
    case LessSigned:       return Z3_mk_bvslt(context_, a, b);
    case Concat:           return Z3_mk_concat(context_, a, b);
    case Extract:          return Z3_mk_extract(context_, node.second + width - 1, node.second, a);
    case ZeroExtend:       return Z3_mk_zero_ext(context_, width - formulas_.width_of(first), a);
    case SignExtend:       return Z3_mk_sign_ext(context_, width - formulas_.width_of(first), a);
  }
  // clang-format on
  throw Fault("a query holds an unknown operation");
}

}  // namespace b17::smt_z3
