// Reading part of a sequence, a tuple or a data value, without copying the whole.
#include <cstdint>
#include <memory>

#include "compiler.hpp"
#include "machine/faults.hpp"
#include "values/numbers.hpp"
#include "values/words.hpp"

namespace b17::interp {
namespace {

// `Derived::part` finds the part where it lies.
template <typename Derived>
class PartOf : public Expr {
 public:
  const Cell& locate(Machine& machine, Cell& holder) const final {
    machine.step(term());
    return static_cast<const Derived&>(*this).part(machine, whole_->peek(machine, holder));
  }
  Cell value(Machine& machine) const final {
    Cell holder;
    return locate(machine, holder);
  }
  std::int64_t compute(Machine& machine) const final {
    Cell holder;
    return locate(machine, holder).word();
  }

 private:
  friend Derived;
  PartOf(Routine& routine, Term term, Use use)
      : Expr(term), whole_(compile(routine, view::Projection(term).subject, use)) {}

  ExprPtr whole_;
};

template <bool Ghost>
class Element final : public PartOf<Element<Ghost>> {
 public:
  Element(Routine& routine, Term term, Use use)
      : PartOf<Element>(routine, term, use),
        index_(compile(routine, view::Projection(term).selector, use)),
        site_(routine.site(Family::Bounds, term, use)),
        is_unsigned_(is_u64(routine.meaning(view::Projection(term).selector).type)) {}

  [[gnu::always_inline]] const Cell& part(Machine& machine, const Cell& sequence) const {
    if constexpr (Ghost) {
      Cell holder;
      const Cell& index = index_->peek(machine, holder);
      if (sequence.is_unknown() || index.is_unknown()) return kUnknown;
      if (!index.is_word()) position_fault(site_, sequence.size(), index);
      return at(sequence, index.word());
    } else {
      return at(sequence, index_->word(machine));
    }
  }

 private:
  const Cell& at(const Cell& sequence, std::int64_t index) const {
    const auto position = static_cast<std::uint64_t>(index);
    if (position >= sequence.size()) {
      position_fault(site_, sequence.size(),
                     is_unsigned_ ? unsigned_cell(index) : Cell::integer(index));
    }
    site_.decided = true;
    return sequence[position];
  }

  ExprPtr index_;
  Site& site_;
  bool is_unsigned_;
};

class TuplePart final : public PartOf<TuplePart> {
 public:
  TuplePart(Routine& routine, Term term, Use use)
      : PartOf(routine, term, use), index_(routine.meaning(term).field) {}

  const Cell& part(Machine& /*machine*/, const Cell& tuple) const {
    return tuple.is_unknown() ? kUnknown : tuple[index_];
  }

 private:
  std::uint32_t index_;
};

class FieldOf final : public PartOf<FieldOf> {
 public:
  FieldOf(Routine& routine, Term term, Use use)
      : PartOf(routine, term, use),
        constructor_(constructor_of(routine.meaning(term))),
        index_(routine.meaning(term).field),
        site_(routine.site(Family::Field, term, use)) {}

  const Cell& part(Machine& /*machine*/, const Cell& data) const {
    if (data.is_unknown()) return kUnknown;
    if (data.object().constructor != constructor_) field_fault(site_, data);
    site_.decided = true;
    return data[index_];
  }

 private:
  const DataConstructor* constructor_;
  std::uint32_t index_;
  Site& site_;
};

class Length final : public Expr {
 public:
  Length(Routine& routine, Term term, Use use)
      : Expr(term), sequence_(compile(routine, view::Unary(term).operand, use)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell holder;
    const Cell& sequence = sequence_->peek(machine, holder);
    return sequence.is_unknown() ? Cell() : count_cell(sequence.size());
  }
  std::int64_t compute(Machine& machine) const override { return value(machine).word(); }

 private:
  ExprPtr sequence_;
};

class ConstructorTest final : public Expr {
 public:
  ConstructorTest(Routine& routine, Term term, Use use)
      : Expr(term),
        data_(compile(routine, view::Is(term).subject, use)),
        constructor_(constructor_of(routine.meaning(term))) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell holder;
    const Cell& data = data_->peek(machine, holder);
    return data.is_unknown() ? Cell() : Cell::boolean(data.object().constructor == constructor_);
  }

 private:
  ExprPtr data_;
  const DataConstructor* constructor_;
};

}  // namespace

ExprPtr compile_read(Routine& routine, Term term, Use use) {
  const Kind kind = term.kind();
  if (kind == Kind::Len) return std::make_unique<Length>(routine, term, use);
  if (kind == Kind::Get) return std::make_unique<TuplePart>(routine, term, use);
  if (kind == Kind::Field) return std::make_unique<FieldOf>(routine, term, use);
  if (kind == Kind::Is) return std::make_unique<ConstructorTest>(routine, term, use);
  if (use == Use::Ghost) return std::make_unique<Element<true>>(routine, term, use);
  return std::make_unique<Element<false>>(routine, term, use);
}

}  // namespace b17::interp
