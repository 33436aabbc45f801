// Literals and variables.
#include <cstdint>
#include <memory>
#include <utility>

#include "compiler.hpp"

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

ExprPtr compile_leaf(Routine& routine, Term term, Use use) {
  switch (term.kind()) {
    case Kind::Integer:
      return std::make_unique<Literal>(term, Cell::integer(*Integer::parse(term.text())));
    case Kind::Borrow:
      return std::make_unique<Load>(term, routine.slot(term[1]), false);
    case Kind::Variable: {
      const Variable& variable = routine.module().variable(term);
      const bool moves = use == Use::Owned && routine.compiler().moves(variable.type);
      return std::make_unique<Load>(term, variable.slot, moves);
    }
    default:
      return std::make_unique<Literal>(term, Cell::boolean(term.kind() == Kind::True));
  }
}

}  // namespace b17::interp
