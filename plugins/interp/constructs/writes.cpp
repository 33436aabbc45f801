// The forms that write a place in runtime code. Each evaluates the place's indexes, then its other
// operands, and only then makes its checks.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "constructs/place.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// Stores leave the processor in order, so one that misses the cache holds up the whole interpreter.
// This fetches the element that a write will reach if it goes on at the same stride.
class StridePrefetcher {
 public:
  void follow(const Cell* element) {
    constexpr std::uintptr_t kWritesAhead = 8;
    const auto address = reinterpret_cast<std::uintptr_t>(element);
    const std::uintptr_t ahead = address + kWritesAhead * (address - std::exchange(last_, address));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a prefetch may be given any address
    __builtin_prefetch(reinterpret_cast<const void*>(ahead));
  }

 private:
  std::uintptr_t last_ = 0;
};

template <bool OfScalar>
class PartWrite final : public Stmt {
 public:
  PartWrite(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, term.kind() == Kind::SetIdx ? term : view::Write(term).place, term),
        value_(compile(routine, view::Write(term).value, Use::Runtime)),
        tag_(scalar_tag(routine.meaning(view::Write(term).value).type)) {}

  Flow perform(Machine& machine) const override {
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    if constexpr (OfScalar) {
      const std::int64_t word = value_->word(machine);
      Cell& element = place_.reach(machine, indexes);
      stride_.follow(&element);
      element.overwrite(tag_, word);
    } else {
      Cell value = value_->value(machine);
      place_.reach(machine, indexes) = std::move(value);
    }
    return Flow::Next;
  }

 private:
  Place place_;
  ExprPtr value_;
  Tag tag_;
  mutable StridePrefetcher stride_;
};

// The memory limit comes long before the length at which a push would overflow.
class Pushing final : public Stmt {
 public:
  Pushing(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, view::Write(term).place, term),
        value_(compile(routine, view::Write(term).value, Use::Runtime)),
        site_(routine.site(Family::Overflow, term, Use::Runtime)) {}

  Flow perform(Machine& machine) const override {
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    Cell value = value_->value(machine);
    Cell& vector = place_.reach(machine, indexes);
    place_.make_writable(machine, term(), vector);
    append_within_limits(machine, term(), vector, std::move(value));
    site_.decided = true;
    return Flow::Next;
  }

 private:
  Place place_;
  ExprPtr value_;
  Site& site_;
};

class Replacement final : public Expr {
 public:
  Replacement(Routine& routine, Term term)
      : Expr(term),
        place_(routine, view::Write(term).place, term),
        value_(compile(routine, view::Write(term).value, Use::Runtime)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    Cell replacement = value_->value(machine);
    return std::exchange(place_.reach(machine, indexes), std::move(replacement));
  }

 private:
  Place place_;
  ExprPtr value_;
};

class Popping final : public Expr {
 public:
  Popping(Routine& routine, Term term)
      : Expr(term),
        place_(routine, view::Write(term).place, term),
        site_(routine.site(Family::Bounds, term, Use::Runtime)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    Cell& vector = *place_.reach_elements(machine, indexes).whole;
    if (vector.size() == 0) emptiness_fault(site_);
    site_.decided = true;
    return vector.take_last();
  }

 private:
  Place place_;
  Site& site_;
};

class Swapping final : public Stmt {
 public:
  Swapping(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, view::Swap(term).place, term),
        first_(compile(routine, view::Swap(term).first, Use::Runtime)),
        second_(compile(routine, view::Swap(term).second, Use::Runtime)),
        site_(routine.site(Family::Bounds, term, Use::Runtime)) {}

  Flow perform(Machine& machine) const override {
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    const Cell first = first_->value(machine);
    const Cell second = second_->value(machine);
    const Place::Stretch stretch = place_.reach_elements(machine, indexes);
    Cell& one = element(stretch, first);
    std::swap(one, element(stretch, second));
    site_.decided = true;
    return Flow::Next;
  }

 private:
  Cell& element(const Place::Stretch& stretch, const Cell& index) const {
    if (!is_below(index, stretch.count)) write_fault(site_, stretch.count, index);
    return stretch.whole->edit(stretch.from + static_cast<std::size_t>(index.word()));
  }

  Place place_;
  ExprPtr first_;
  ExprPtr second_;
  Site& site_;
};

// No program can see a capacity, so this only makes sure that there would be room.
class Reserving final : public Stmt {
 public:
  Reserving(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, view::Write(term).place, term),
        count_(compile(routine, term.back(), Use::Runtime)),
        site_(routine.site(Family::Bounds, term, Use::Runtime)) {}

  Flow perform(Machine& machine) const override {
    Place::Indexes indexes;
    place_.evaluate(machine, indexes);
    const Cell count = count_->value(machine);
    machine.meter.taken += place_.reach(machine, indexes).size();
    if (is_negative(count)) count_fault(site_, count);
    site_.decided = true;
    machine.check_room(term(), cells_for(count));
    return Flow::Next;
  }

 private:
  Place place_;
  ExprPtr count_;
  Site& site_;
};

}  // namespace

ExprPtr compile_pop(Routine& routine, Term term) {
  return std::make_unique<Popping>(routine, term);
}

StmtPtr compile_swap(Routine& routine, Term term) {
  return std::make_unique<Swapping>(routine, term);
}

StmtPtr compile_reserve(Routine& routine, Term term) {
  return std::make_unique<Reserving>(routine, term);
}

ExprPtr compile_replace(Routine& routine, Term term) {
  return std::make_unique<Replacement>(routine, term);
}

StmtPtr compile_push(Routine& routine, Term term) {
  return std::make_unique<Pushing>(routine, term);
}

StmtPtr compile_part_write(Routine& routine, Term term) {
  if (is_scalar(routine.meaning(view::Write(term).value).type)) {
    return std::make_unique<PartWrite<true>>(routine, term);
  }
  return std::make_unique<PartWrite<false>>(routine, term);
}

}  // namespace b17::interp
