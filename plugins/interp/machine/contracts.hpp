// Frames, and the checks made on entering and leaving one.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {

// The cells of one call. They never move, so a node may hold on to one across a nested call.
class Frame {
 public:
  [[gnu::always_inline]] Frame(Machine& machine, const Term& node, const Routine& routine)
      : size_(routine.frame_size()) {
    if (size_ > kFew) [[unlikely]] {
      spill(machine, node);
      return;
    }
    cells_ = reinterpret_cast<Cell*>(few_.data());
    std::uninitialized_default_construct_n(cells_, size_);
  }
  [[gnu::always_inline]] ~Frame() {
    if (size_ <= kFew) std::destroy_n(cells_, size_);
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  Cell* cells() { return cells_; }
  Cell& operator[](std::size_t slot) { return cells_[slot]; }

 private:
  static constexpr std::size_t kFew = 16;
  void spill(Machine& machine, const Term& node);

  // Raw, so that a call pays only for the cells that it has.
  alignas(Cell) std::array<std::byte, kFew * sizeof(Cell)> few_;
  std::size_t size_;
  Cell many_;
  Cell* cells_ = nullptr;
};

// What one call must meet on the way in: the callee's `requires`, then its measure.
class EntryCheck {
 public:
  // `node` is a call or an application, or the callee's declaration where a run starts, with no
  // caller.
  EntryCheck(Routine& callee, Term node, const Routine* caller);

  // In the callee's frame, where it leaves what is read on entry. Says whether `requires` was
  // decided.
  bool check(Machine& machine, const Cell* caller) const;
  // In the caller's frame, for an application whose result is known or can't be.
  void recall(Machine& machine, bool admitted, const Cell& measure) const;

 private:
  void check_descent(Machine& machine, const Cell* caller, const Cell& measure) const;

  Routine& callee_;
  const Routine* caller_;
  std::vector<Site*> preconditions_;
  Site* descent_ = nullptr;  // null unless a measure has to fall at this call
};

// The `cost` at one exit, if there is one, against what the call really took.
class CostCheck {
 public:
  CostCheck(Routine& routine, Term node);
  void check(Machine& machine) const {
    if (site_ != nullptr && machine.meter.is_on) compare(machine);
  }

 private:
  void compare(Machine& machine) const;

  Routine& routine_;
  Site* site_ = nullptr;
};

// The `ensures` at one exit, and then the `cost`.
class ExitCheck {
 public:
  ExitCheck(Routine& routine, Term node);
  void check(Machine& machine) const;

 private:
  Routine& routine_;
  std::vector<Site*> postconditions_;
  CostCheck cost_;
};

// A def's `panics` and then its `cost`, where it or a callee panics.
class PanicCheck {
 public:
  static bool is_needed(const Item& item) { return item.panic_condition || item.cost; }

  PanicCheck(Routine& routine, Term node);
  void check(Machine& machine) const;

 private:
  Routine& routine_;
  Site& site_;
  CostCheck cost_;
};

}  // namespace b17::interp
