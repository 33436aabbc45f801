// `steps`, `size` and `bit_length`, and the charge for a text or a constant that is taken.
#include <cstddef>
#include <memory>
#include <utility>

#include "compiler.hpp"
#include "machine/costs.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

class StepsSoFar final : public Expr {
 public:
  StepsSoFar(const Routine& routine, Term term) : Expr(term), entry_(routine.steps_slot()) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell now = steps_since_start(machine.meter);
    const Cell& on_entry = machine.frame[entry_];
    if (now.is_unknown() || on_entry.is_unknown()) return {};
    return Cell::integer(now.number() - on_entry.number());
  }

 private:
  std::size_t entry_;
};

class Magnitude final : public Expr {
 public:
  Magnitude(Routine& routine, Term term)
      : Expr(term), operand_(compile(routine, view::Unary(term).operand, Use::Ghost)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell operand = operand_->value(machine);
    if (operand.is_unknown()) return {};
    if (term().kind() == Kind::Size) return count_cell(size_of(machine, term(), operand));
    return count_cell(is_negative(operand) ? 0 : operand.number().bit_width());
  }

 private:
  ExprPtr operand_;
};

// What is owned is a clone of it.
class OwnedCopy final : public Expr {
 public:
  OwnedCopy(Term term, ExprPtr original) : Expr(term), original_(std::move(original)) {}

  Cell value(Machine& machine) const override {
    Cell copy = original_->value(machine);
    if (machine.meter.is_on) machine.meter.taken += size_of(machine, term(), copy);
    return copy;
  }

 private:
  ExprPtr original_;
};

}  // namespace

ExprPtr compile_count(Routine& routine, Term term) {
  if (term.kind() == Kind::Steps) return std::make_unique<StepsSoFar>(routine, term);
  return std::make_unique<Magnitude>(routine, term);
}

ExprPtr compile_owned_copy(Term term, ExprPtr original) {
  return std::make_unique<OwnedCopy>(term, std::move(original));
}

}  // namespace b17::interp
