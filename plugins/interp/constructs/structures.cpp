// Expressions that choose a value, and those that build one out of parts.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "compiler.hpp"
#include "constructs/patterns.hpp"
#include "constructs/sets.hpp"
#include "machine/faults.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

class Conditional final : public Expr {
 public:
  Conditional(Routine& routine, Term term, Use use)
      : Expr(term),
        condition_(compile(routine, view::If(term).condition, use)),
        then_(compile(routine, view::If(term).then, use)),
        otherwise_(compile(routine, view::If(term).otherwise, use)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell condition = condition_->value(machine);
    if (condition.is_unknown()) return {};
    return (condition.is(true) ? then_ : otherwise_)->value(machine);
  }
  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    return (condition_->word(machine) != 0 ? then_ : otherwise_)->word(machine);
  }

 private:
  ExprPtr condition_;
  ExprPtr then_;
  ExprPtr otherwise_;
};

class Selection final : public Expr {
 public:
  Selection(Routine& routine, Term term, Use use)
      : Expr(term),
        subject_(compile(routine, view::Match(term).subject, use)),
        patterns_(routine, term),
        takes_(routine.is_subset_two() && routine.meaning(term).takes) {
    for (const Term arm : view::Match(term).arms) {
      arms_.push_back(compile(routine, view::Case(arm).body, use));
    }
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell holder;
    if (takes_) holder = subject_->value(machine);
    const Cell& subject = takes_ ? holder : subject_->peek(machine, holder);
    if (subject.is_unknown()) return {};
    const Expr& arm = *arms_[patterns_.bind(machine, subject)];
    // Dropping the whole leaves the pattern names as the only owners of its parts.
    if (takes_) holder = {};
    return arm.value(machine);
  }

 private:
  ExprPtr subject_;
  Patterns patterns_;
  bool takes_;
  Exprs arms_;
};

// A constructor, a tuple, or a sequence of the elements listed.
class Construction final : public Expr {
 public:
  Construction(Routine& routine, Term term, Use use, Tag tag)
      : Expr(term),
        parts_(compile_all(routine, term.operands(), use)),
        tag_(tag),
        cost_(tag == Tag::Sequence && use == Use::Runtime ? parts_.size() : 0),
        meaning_(routine.meaning(term)) {
    if (parts_.empty() && tag == Tag::Data) constant_ = blank();
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    if (!constant_.is_unknown()) return constant_;
    machine.check_memory(term(), parts_.size());
    Cell whole = blank();
    bool known = true;
    for (const ExprPtr& part : parts_) {
      Cell item = listed(machine, term(), part->value(machine));
      known = known && !item.is_unknown();
      whole.append(std::move(item));
    }
    machine.meter.taken += cost_;
    return known ? std::move(whole) : Cell();
  }

 private:
  Cell blank() const {
    Cell whole = Cell::compound(tag_, parts_.size());
    if (tag_ == Tag::Data) whole.set_constructor(meaning_.item->data, *constructor_of(meaning_));
    return whole;
  }

  Exprs parts_;
  Tag tag_;
  std::uint64_t cost_;
  const Meaning& meaning_;
  Cell constant_;
};

class SequenceBuilder final : public Expr {
 public:
  SequenceBuilder(Routine& routine, Term term, Use use)
      : Expr(term),
        site_(routine.site(Family::Bounds, term, use)),
        cost_(use == Use::Runtime ? 1 : 0) {
    if (term.kind() == Kind::SeqBuild) {
      const view::SeqBuild build(term);
      end_ = compile(routine, build.count, use);
      index_ = routine.slot_if_named(build.binder);
      element_ = compile(routine, build.body, use);
      return;
    }
    const view::SeqOver over(term);
    const view::Range range(over.range);
    first_ = compile(routine, range.from, use);
    end_ = compile(routine, range.to, use);
    is_closed_ = range.is_closed;
    index_ = routine.slot_if_named(over.binder);
    element_ = compile(routine, over.body, use);
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell first = first_ ? first_->value(machine) : count_cell(0);
    Cell length = end_->value(machine);
    if (first.is_unknown() || length.is_unknown()) return {};
    if (first_) length = Cell::integer(length.number() - first.number() + (is_closed_ ? 1 : 0));
    if (is_negative(length)) count_fault(site_, length);
    site_.decided = true;
    const std::int64_t count = length.is_word() ? length.word() : kMaxI64;
    // A sequence too long for the limits starts small, since an element may fault before they stop
    // it.
    const bool whole = machine.has_room_for(static_cast<std::uint64_t>(count));
    const auto room = static_cast<std::size_t>(whole ? count : std::min(count, kFewReserved));
    machine.check_memory(term(), room);
    Cell sequence = Cell::compound(Tag::Sequence, room);
    bool known = true;
    for (std::int64_t index = 0; index < count; ++index) {
      if (index_ && first_) machine.frame[*index_] = offset(first, index);
      if (index_ && !first_) machine.frame[*index_].overwrite(Tag::Word, index);
      machine.meter.taken += cost_;
      Cell element = listed(machine, term(), element_->value(machine));
      known = known && !element.is_unknown();
      append_within_limits(machine, term(), sequence, std::move(element));
    }
    return known ? std::move(sequence) : Cell();
  }

 private:
  static constexpr std::int64_t kFewReserved = 1024;
  ExprPtr first_;  // null where the index starts at 0
  ExprPtr end_;
  bool is_closed_ = false;
  std::optional<std::uint32_t> index_;
  ExprPtr element_;
  Site& site_;
  std::uint64_t cost_;  // of each element, beside its own
};

}  // namespace

ExprPtr compile_if(Routine& routine, Term term, Use use) {
  return std::make_unique<Conditional>(routine, term, use);
}

ExprPtr compile_match(Routine& routine, Term term, Use use) {
  return std::make_unique<Selection>(routine, term, use);
}

ExprPtr compile_seq_build(Routine& routine, Term term, Use use) {
  return std::make_unique<SequenceBuilder>(routine, term, use);
}

ExprPtr compile_construction(Routine& routine, Term term, Use use, Tag tag) {
  return std::make_unique<Construction>(routine, term, use, tag);
}

}  // namespace b17::interp
