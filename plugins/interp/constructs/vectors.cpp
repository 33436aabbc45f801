// Slices, repeats, and the operations that read a whole value, in runtime and ghost code alike.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "compiler.hpp"
#include "constructs/operators.hpp"
#include "constructs/sets.hpp"
#include "machine/costs.hpp"
#include "machine/faults.hpp"
#include "values/compare.hpp"
#include "values/fixed_hash.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

class Slicing final : public Expr {
 public:
  Slicing(Routine& routine, Term term, Use use, const view::Slice& slice)
      : Expr(term),
        sequence_(compile(routine, slice.subject, use)),
        from_(slice.from ? compile(routine, slice.from, use) : nullptr),
        to_(slice.to ? compile(routine, slice.to, use) : nullptr),
        site_(routine.site(Family::Bounds, term, use)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell sequence = sequence_->value(machine);
    const std::size_t length = sequence.is_unknown() ? 0 : sequence.size();
    const Cell from = from_ ? from_->value(machine) : count_cell(0);
    const Cell to = to_ ? to_->value(machine) : count_cell(length);
    if (sequence.is_unknown() || from.is_unknown() || to.is_unknown()) return {};
    if (!is_stretch(from, to, length)) slice_fault(site_, length, from, to);
    site_.decided = true;
    return Cell::window(sequence, static_cast<std::size_t>(from.word()),
                        static_cast<std::size_t>(to.word() - from.word()));
  }

 private:
  ExprPtr sequence_;
  ExprPtr from_;
  ExprPtr to_;
  Site& site_;
};

// An operation on the values of its one or two operands, which is unknown if one of them is.
class WholeOperator : public Expr {
 public:
  WholeOperator(Routine& routine, Term term, Use use)
      : Expr(term), operands_(compile_all(routine, term.operands(), use)) {
    if (use == Use::Ghost) return;
    is_charged_ = true;
    is_large_ = costs_its_size(routine.module(), routine.meaning(term.operands()[0]).type);
  }

  Cell value(Machine& machine) const final {
    machine.step(term());
    const Cell first = listed(machine, term(), operands_[0]->value(machine));
    const Cell second = operands_.size() > 1 ? operands_[1]->value(machine) : first;
    if (first.is_unknown() || second.is_unknown()) return {};
    Cell result = apply(machine, first, second);
    if (machine.meter.is_on && is_charged_) machine.meter.taken += cost(machine, first, second);
    return result;
  }

 protected:
  virtual Cell apply(Machine& machine, const Cell& first, const Cell& second) const = 0;
  // By default, that of going through the first operand once.
  virtual std::uint64_t cost(Machine& machine, const Cell& first, const Cell& /*second*/) const {
    return is_large_ ? size_of(machine, term(), first) : 0;
  }
  // Whether the first operand's type is one that costs its size.
  bool is_large() const { return is_large_; }

 private:
  Exprs operands_;
  bool is_charged_ = false;
  bool is_large_ = false;
};

class Repetition final : public WholeOperator {
 public:
  Repetition(Routine& routine, Term term, Use use)
      : WholeOperator(routine, term, use), site_(routine.site(Family::Bounds, term, use)) {}

  Cell apply(Machine& machine, const Cell& element, const Cell& count) const override {
    if (is_negative(count)) count_fault(site_, count);
    site_.decided = true;
    const std::size_t length = cells_for(count);
    machine.check_memory(term(), length);
    Cell sequence = Cell::compound(Tag::Sequence, length);
    while (sequence.size() < length) sequence.append(element);
    return sequence;
  }
  std::uint64_t cost(Machine& machine, const Cell& element, const Cell& count) const override {
    return cells_for(count) * (1 + WholeOperator::cost(machine, element, count));
  }

 private:
  Site& site_;
};

class Search final : public WholeOperator {
 public:
  using WholeOperator::WholeOperator;

  Cell apply(Machine& machine, const Cell& element, const Cell& sequence) const override {
    machine.charge_work(term(), sequence.size());
    const auto is_it = [&](const Cell& other) { return same(element, other); };
    return Cell::boolean(std::ranges::any_of(sequence.items(), is_it));
  }
  std::uint64_t cost(Machine& machine, const Cell& /*element*/,
                     const Cell& sequence) const override {
    return size_of(machine, term(), sequence);
  }
};

// A value is shared until it is written, so only a slice is copied now, to free what it views.
class Cloning final : public WholeOperator {
 public:
  using WholeOperator::WholeOperator;

  Cell apply(Machine& machine, const Cell& original, const Cell& /*second*/) const override {
    if (!original.has_object() || !original.is_window()) return original;
    machine.check_memory(term(), original.size());
    return Cell::compound(Tag::Sequence, original.items());
  }
};

class Hashing final : public WholeOperator {
 public:
  using WholeOperator::WholeOperator;

  Cell apply(Machine& machine, const Cell& whole, const Cell& /*second*/) const override {
    return fixed_hash(whole, [&](std::size_t cells) { machine.charge_work(term(), cells); });
  }
};

template <Kind Relation>
class StructuralComparison final : public WholeOperator {
 public:
  StructuralComparison(Routine& routine, Term term) : WholeOperator(routine, term, Use::Runtime) {}

  Cell apply(Machine& machine, const Cell& left, const Cell& right) const override {
    if (left.has_object()) machine.charge_work(term(), std::min(left.size(), right.size()));
    return Cell::boolean(relates_by_structure<Relation>(left, right));
  }
  std::uint64_t cost(Machine& machine, const Cell& left, const Cell& right) const override {
    return is_large() ? lesser_size(machine, term(), left, right) : 0;
  }
};

}  // namespace

ExprPtr compile_whole(Routine& routine, Term term, Use use) {
  const Kind kind = term.kind();
  if (kind == Kind::Repeat) return std::make_unique<Repetition>(routine, term, use);
  if (kind == Kind::In) return std::make_unique<Search>(routine, term, use);
  if (kind == Kind::Clone) return std::make_unique<Cloning>(routine, term, use);
  if (kind == Kind::Hash) return std::make_unique<Hashing>(routine, term, use);
  return std::make_unique<Slicing>(routine, term, use, view::Slice(term));
}

ExprPtr compile_structural_comparison(Routine& routine, Term term) {
  using enum Kind;
  return node_among<StructuralComparison, Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual>(
      routine, term);
}

}  // namespace b17::interp
