// Literals and variables.
#include <cstdint>
#include <memory>
#include <utility>

#include "compiler.hpp"
#include "values/bytes.hpp"

namespace b17::interp {
namespace {

class Literal final : public Expr {
 public:
  Literal(Term term, Cell constant)
      : Expr(term, Leaf::Constant, constant.word()), constant_(std::move(constant)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    return constant_;
  }
  const Cell& locate(Machine& machine, Cell& /*holder*/) const override {
    machine.step(term());
    return constant_;
  }

 private:
  Cell constant_;
};

class Load final : public Expr {
 public:
  Load(Term term, std::uint32_t slot, bool moves)
      : Expr(term, Leaf::Variable, slot), slot_(slot), moves_(moves) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    // Ghost code may still read a moved variable, so a checked run shares it instead.
    if (moves_ && !machine.checking) return std::move(machine.frame[slot_]);
    return machine.frame[slot_];
  }

 private:
  std::uint32_t slot_;
  bool moves_;
};

}  // namespace

ExprPtr compile_literal(Term term, Cell constant) {
  return std::make_unique<Literal>(term, std::move(constant));
}

ExprPtr compile_variable(Routine& routine, Term term) {
  return std::make_unique<Load>(term, routine.slot(term), routine.meaning(term).moves);
}

ExprPtr compile_slot(Term term, std::uint32_t slot) {
  return std::make_unique<Load>(term, slot, false);
}

ExprPtr compile_borrow(Routine& routine, Term term, Use use) {
  const Term operand = view::Unary(term).operand;
  if (use == Use::Ghost || operand.kind() != Kind::Variable) return compile(routine, operand, use);
  return compile_slot(term, routine.slot(operand));
}

ExprPtr compile_text(Term term) {
  return compile_literal(term, bytes_cell(string_value(view::Unary(term).operand)));
}

}  // namespace b17::interp
