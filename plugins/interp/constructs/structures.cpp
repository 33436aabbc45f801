// Expressions that choose a value, and those that build one out of parts.
#include <algorithm>
#include <cstdint>
#include <memory>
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
      : Expr(term), parts_(compile_all(routine, term.operands(), reading(use))) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell condition = parts_[0]->value(machine);
    if (condition.is_unknown()) return {};
    return parts_[condition.is(true) ? 1 : 2]->value(machine);
  }
  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    return parts_[parts_[0]->word(machine) != 0 ? 1 : 2]->word(machine);
  }

 private:
  Exprs parts_;
};

class Selection final : public Expr {
 public:
  Selection(Routine& routine, Term term, Use use)
      : Expr(term), subject_(compile(routine, term[1], reading(use))), patterns_(routine, term) {
    for (const Term arm : term.children(2)) arms_.push_back(compile(routine, arm[2], reading(use)));
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell holder;
    const Cell& subject = subject_->peek(machine, holder);
    if (subject.is_unknown()) return {};
    return arms_[patterns_.bind(machine, subject)]->value(machine);
  }

 private:
  ExprPtr subject_;
  Patterns patterns_;
  Exprs arms_;
};

// A constructor, a tuple, `seq-lit` or `vec-new`.
class Construction final : public Expr {
 public:
  Construction(Routine& routine, Term term, Use use, Tag tag)
      : Expr(term),
        parts_(compile_all(routine, term.operands(), use)),
        tag_(tag),
        constructor_(tag == Tag::Data ? constructor_of(routine.meaning(term)) : nullptr) {
    if (parts_.empty() && tag == Tag::Data) constant_ = blank();
  }

  Cell value(Machine& machine) const override {
    machine.step(term());
    if (!constant_.is_unknown()) return constant_;
    machine.afford(term(), parts_.size());
    Cell whole = blank();
    bool known = true;
    for (const ExprPtr& part : parts_) {
      Cell item = listed(machine, term(), part->value(machine));
      known = known && !item.is_unknown();
      whole.append(std::move(item));
    }
    return known ? std::move(whole) : Cell();
  }

 private:
  Cell blank() const {
    Cell whole = Cell::compound(tag_, parts_.size());
    if (tag_ == Tag::Data) whole.object().constructor = constructor_;
    return whole;
  }

  Exprs parts_;
  Tag tag_;
  const DataConstructor* constructor_;
  Cell constant_;
};

class SequenceBuilder final : public Expr {
 public:
  SequenceBuilder(Routine& routine, Term term, Use use)
      : Expr(term),
        length_(compile(routine, term[1], reading(use))),
        index_(routine.slot(term[2][1][0])),
        element_(compile(routine, term[2][2], use == Use::Ghost ? use : Use::Owned)),
        site_(routine.site(Family::Bounds, term, use)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell length = length_->value(machine);
    if (length.is_unknown()) return {};
    if (is_negative(length)) {
      Machine::fault(site_, "(seq-build " + length.number().str() + " ...) has a negative length");
    }
    site_.decided = true;
    const std::int64_t count = length.is_word() ? length.word() : kMaxI64;
    // One that can't be finished starts small, since an element may fault before any limit.
    const bool whole = machine.has_room_for(static_cast<std::uint64_t>(count));
    const auto room = static_cast<std::size_t>(whole ? count : std::min(count, kFewReserved));
    machine.afford(term(), room);
    Cell sequence = Cell::compound(Tag::Sequence, room);
    bool known = true;
    for (std::int64_t index = 0; index < count; ++index) {
      machine.frame[index_].overwrite(Tag::Word, index);
      Cell element = listed(machine, term(), element_->value(machine));
      known = known && !element.is_unknown();
      append_within_limits(machine, term(), sequence, std::move(element));
    }
    return known ? std::move(sequence) : Cell();
  }

 private:
  static constexpr std::int64_t kFewReserved = 1024;
  ExprPtr length_;
  std::uint32_t index_;
  ExprPtr element_;
  Site& site_;
};

}  // namespace

ExprPtr compile_structure(Routine& routine, Term term, Use use) {
  switch (term.kind()) {
    case Kind::If:
      return std::make_unique<Conditional>(routine, term, use);
    case Kind::Match:
      return std::make_unique<Selection>(routine, term, use);
    case Kind::SeqBuild:
      return std::make_unique<SequenceBuilder>(routine, term, use);
    case Kind::Apply:
      return std::make_unique<Construction>(routine, term, use, Tag::Data);
    case Kind::Tuple:
      return std::make_unique<Construction>(routine, term, use, Tag::Tuple);
    default:
      return std::make_unique<Construction>(routine, term, use, Tag::Sequence);
  }
}

}  // namespace b17::interp
