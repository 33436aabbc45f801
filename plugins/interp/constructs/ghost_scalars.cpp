// Ghost arithmetic, comparisons and logic: integers are unbounded, and a value may be unknown.
#include <algorithm>
#include <cstddef>
#include <memory>

#include "compiler.hpp"
#include "constructs/operators.hpp"
#include "constructs/sets.hpp"
#include "machine/faults.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMaxIntegerBits = std::size_t{1} << 22U;
constexpr std::size_t kBitsPerCell = 8 * sizeof(Cell);
// Roughly what GMP's product of two long numbers costs for each cell, against a copy of it.
constexpr std::size_t kProductWork = 256;

class GhostOperator : public Expr {
 public:
  GhostOperator(Routine& routine, Term term)
      : Expr(term),
        left(compile(routine, *term.operands().begin(), Use::Ghost)),
        right(is_negation(term.kind()) ? nullptr
                                       : compile(routine, view::Binary(term).right, Use::Ghost)) {}

 protected:
  ExprPtr left;
  ExprPtr right;
};

Cell big_arithmetic(Machine& machine, const Term& term, const Integer& left, const Integer& right) {
  const Kind operation = term.kind();
  const std::size_t shorter = std::min(left.bit_width(), right.bit_width());
  const std::size_t longer = std::max(left.bit_width(), right.bit_width());
  if (operation == Kind::Multiply && shorter + longer > kMaxIntegerBits) {
    Machine::limit(term, "memory");
  }
  const std::size_t cells = (shorter + longer) / kBitsPerCell;
  machine.check_memory(term, cells);
  if (operation == Kind::Multiply || divides(operation)) {
    machine.charge_work(term, cells * std::min(shorter / kBitsPerCell, kProductWork));
  }
  return Cell::integer(exact_arithmetic(operation, left, right));
}

template <Kind Operation>
class GhostArithmetic final : public GhostOperator {
 public:
  GhostArithmetic(Routine& routine, Term term)
      : GhostOperator(routine, term),
        site_(divides(Operation) ? &routine.site(Family::Div, term) : nullptr) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell first_holder;
    Cell second_holder;
    const Cell& first = left->peek(machine, first_holder);
    const Cell& second = right->peek(machine, second_holder);
    if (first.is_unknown() || second.is_unknown()) return {};
    if constexpr (divides(Operation)) {
      if (second.is_word() && second.word() == 0) operation_fault(*site_, {}, first.number(), 0);
      site_->decided = true;
    }
    if (first.is_word() && second.is_word()) {
      const auto result = word_arithmetic<Operation>(first.word(), second.word());
      if (result) return Cell::integer(*result);
    }
    return big_arithmetic(machine, term(), first.number(), second.number());
  }

 private:
  Site* site_;
};

template <Kind Relation>
class GhostComparison final : public GhostOperator {
 public:
  using GhostOperator::GhostOperator;

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell first_holder;
    Cell second_holder;
    const Cell& first = left->peek(machine, first_holder);
    const Cell& second = right->peek(machine, second_holder);
    if (first.is_unknown() || second.is_unknown()) return {};
    if (first.tag() == second.tag() && !first.has_object()) {
      return Cell::boolean(relates<Relation>(first.word(), second.word()));
    }
    if (first.tag() == Tag::LazySet || second.tag() == Tag::LazySet) {
      const Cell equal = sets_equal(machine, term(), first, second);
      return equal.is_unknown() ? equal : Cell::boolean(equal.is(Relation == Kind::Equal));
    }
    if (first.has_object()) machine.charge_work(term(), first.size());
    return Cell::boolean(relates_by_structure<Relation>(first, second));
  }
};

template <Kind Operation>
class GhostConnective final : public GhostOperator {
 public:
  using GhostOperator::GhostOperator;

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell first = left->value(machine);
    if (first.is_unknown()) return {};
    if (first.is(Operation == Kind::Or)) return Cell::boolean(Operation != Kind::And);
    return right->value(machine);
  }
};

class GhostNegation final : public GhostOperator {
 public:
  using GhostOperator::GhostOperator;

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell operand = left->value(machine);
    if (operand.is_unknown()) return {};
    if (operand.tag() == Tag::Bool) return Cell::boolean(operand.is(false));
    return Cell::integer(-operand.number());
  }
};

}  // namespace

ExprPtr compile_ghost_scalar(Routine& routine, Term term) {
  if (is_negation(term.kind())) return std::make_unique<GhostNegation>(routine, term);
  return binary_node<GhostArithmetic, GhostComparison, GhostConnective>(routine, term);
}

}  // namespace b17::interp
