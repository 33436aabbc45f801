// Writes through a place. Its indexes are evaluated first, then the value, and only then is each
// step of the path checked, from the root down.
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "machine/faults.hpp"

namespace b17::interp {
namespace {

// The two parts of a step of a place. A `set-idx` statement stands for the place of its element.
std::pair<Term, Term> subject_and_selector(Term step) {
  if (step.kind() == Kind::SetIdx) return {view::Write(step).place, view::Write(step).index};
  return {view::Projection(step).subject, view::Projection(step).selector};
}

[[noreturn]] void write_fault(Site& site, std::int64_t index, std::size_t length) {
  const Term node = site.node;
  const char* rest = node.kind() == Kind::SetIdx ? " ..." : "";
  Machine::fault(site, fmt::format("({} {} {}{}) on a vector of length {}", keyword(node.kind()),
                                   print(subject_and_selector(node).first), index, rest, length));
}

void make_writable(Machine& machine, const Term& node, Cell& compound) {
  if (!compound.is_shared()) return;
  machine.check_memory(node, compound.size());
  compound.unshare();
}

class Place {
 public:
  Place(Routine& routine, Term place) { add_path(routine, place); }

  [[gnu::always_inline]] void evaluate_indexes(Machine& machine) const {
    for (const Step& step : path_) {
      if (step.index) step.position = step.index->word(machine);
    }
  }

  [[gnu::always_inline]] Cell& reach(Machine& machine) const {
    Cell* cell = &machine.frame[root_];
    for (const Step& step : path_) {
      const auto position = static_cast<std::uint64_t>(step.position);
      if (step.index) {
        if (position >= cell->size()) write_fault(*step.site, step.position, cell->size());
      } else if (step.constructor != nullptr && cell->object().constructor != step.constructor) {
        field_fault(*step.site, *cell);
      }
      if (step.site != nullptr) step.site->decided = true;
      make_writable(machine, step.node, *cell);
      cell = &cell->edit(position);
    }
    return *cell;
  }

 private:
  struct Step {
    Term node;
    ExprPtr index;
    const DataConstructor* constructor = nullptr;
    Site* site = nullptr;
    // A runtime expression makes no call, so nothing can evaluate this place again before `reach`.
    mutable std::int64_t position = 0;
  };

  void add_path(Routine& routine, Term place) {
    if (place.kind() == Kind::Variable) {
      root_ = routine.slot(place);
      return;
    }
    const auto [subject, selector] = subject_and_selector(place);
    add_path(routine, subject);
    Step step{place};
    if (place.kind() == Kind::Idx || place.kind() == Kind::SetIdx) {
      step.index = compile(routine, selector, Use::Runtime);
      step.site = &routine.site(Family::Bounds, place, Use::Runtime);
    } else {
      step.position = routine.meaning(place).field;
    }
    if (place.kind() == Kind::Field) {
      step.constructor = constructor_of(routine.meaning(place));
      step.site = &routine.site(Family::Field, place, Use::Runtime);
    }
    path_.push_back(std::move(step));
  }

  std::uint32_t root_ = 0;
  std::vector<Step> path_;
};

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
class ElementWrite final : public Stmt {
 public:
  ElementWrite(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, term),
        value_(compile(routine, view::Write(term).value, Use::Runtime)),
        tag_(scalar_tag(routine.meaning(view::Write(term).value).type)) {}

  Flow perform(Machine& machine) const override {
    place_.evaluate_indexes(machine);
    if constexpr (OfScalar) {
      const std::int64_t word = value_->word(machine);
      Cell& element = place_.reach(machine);
      stride_.follow(&element);
      element.overwrite(tag_, word);
    } else {
      Cell value = value_->value(machine);
      place_.reach(machine) = std::move(value);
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
        place_(routine, view::Write(term).place),
        value_(compile(routine, view::Write(term).value, Use::Runtime)),
        site_(routine.site(Family::Overflow, term, Use::Runtime)) {}

  Flow perform(Machine& machine) const override {
    place_.evaluate_indexes(machine);
    Cell value = value_->value(machine);
    Cell& vector = place_.reach(machine);
    make_writable(machine, term(), vector);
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
        place_(routine, view::Write(term).place),
        value_(compile(routine, view::Write(term).value, Use::Runtime)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    place_.evaluate_indexes(machine);
    Cell replacement = value_->value(machine);
    return std::exchange(place_.reach(machine), std::move(replacement));
  }

 private:
  Place place_;
  ExprPtr value_;
};

}  // namespace

ExprPtr compile_replace(Routine& routine, Term term) {
  return std::make_unique<Replacement>(routine, term);
}

StmtPtr compile_push(Routine& routine, Term term) {
  return std::make_unique<Pushing>(routine, term);
}

StmtPtr compile_element_write(Routine& routine, Term term) {
  if (is_scalar(routine.meaning(view::Write(term).value).type)) {
    return std::make_unique<ElementWrite<true>>(routine, term);
  }
  return std::make_unique<ElementWrite<false>>(routine, term);
}

}  // namespace b17::interp
