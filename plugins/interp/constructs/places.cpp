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

[[noreturn]] void write_fault(Site& site, std::int64_t index, std::size_t length) {
  const Term node = site.node;
  const char* rest = node.kind() == Kind::SetIdx ? " ..." : "";
  Machine::fault(site, fmt::format("({} {} {}{}) on a vector of length {}", keyword(node.kind()),
                                   print(node[1]), index, rest, length));
}

void make_writable(Machine& machine, const Term& node, Cell& compound) {
  if (!compound.is_shared()) return;
  machine.afford(node, compound.size());
  compound.unshare();
}

class Place {
 public:
  // A `set-idx` statement stands for the place of its element.
  Place(Routine& routine, Term place) { add_path(routine, place); }

  [[gnu::always_inline]] void evaluate_indexes(Machine& machine) const {
    for (const Hop& hop : path_) {
      if (hop.index) hop.position = hop.index->word(machine);
    }
  }

  [[gnu::always_inline]] Cell& reach(Machine& machine) const {
    Cell* cell = &machine.frame[root_];
    for (const Hop& hop : path_) {
      const auto position = static_cast<std::uint64_t>(hop.position);
      if (hop.index) {
        if (position >= cell->size()) write_fault(*hop.site, hop.position, cell->size());
      } else if (hop.constructor != nullptr && cell->object().constructor != hop.constructor) {
        field_fault(*hop.site, *cell);
      }
      if (hop.site != nullptr) hop.site->decided = true;
      make_writable(machine, hop.node, *cell);
      cell = &cell->edit(position);
    }
    return *cell;
  }

 private:
  struct Hop {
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
    add_path(routine, place[1]);
    Hop hop{place};
    if (place.kind() == Kind::Idx || place.kind() == Kind::SetIdx) {
      hop.index = compile(routine, place[2], Use::Read);
      hop.site = &routine.site(Family::Bounds, place, Use::Read);
    } else {
      hop.position = routine.meaning(place).field;
    }
    if (place.kind() == Kind::Field) {
      hop.constructor = constructor_of(routine.meaning(place));
      hop.site = &routine.site(Family::Field, place, Use::Read);
    }
    path_.push_back(std::move(hop));
  }

  std::uint32_t root_ = 0;
  std::vector<Hop> path_;
};

// Stores leave the processor in order, so one that misses the cache holds up the whole interpreter.
// This fetches the element that a write will reach if it goes on at the same stride.
class Stride {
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
        value_(compile(routine, term[3], Use::Owned)),
        tag_(scalar_tag(routine.meaning(term[3]).type)) {}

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
  mutable Stride stride_;
};

// The memory limit comes long before the length at which a push would overflow.
class Pushing final : public Stmt {
 public:
  Pushing(Routine& routine, Term term)
      : Stmt(term),
        place_(routine, term[1]),
        value_(compile(routine, term[2], Use::Owned)),
        site_(routine.site(Family::Overflow, term, Use::Read)) {}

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
      : Expr(term), place_(routine, term[1]), value_(compile(routine, term[2], Use::Owned)) {}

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

StmtPtr compile_write(Routine& routine, Term term) {
  if (term.kind() == Kind::Push) return std::make_unique<Pushing>(routine, term);
  if (is_scalar(routine.meaning(term[3]).type)) {
    return std::make_unique<ElementWrite<true>>(routine, term);
  }
  return std::make_unique<ElementWrite<false>>(routine, term);
}

}  // namespace b17::interp
