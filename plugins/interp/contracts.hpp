// Frames, and the checks made on entering and leaving one.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {

// The cells of one call. They never move, so a node may hold on to one across a nested call.
class Frame {
 public:
  Frame(Machine& machine, const Term& node, const Routine& routine) : cells_(few_.data()) {
    if (routine.frame_size() <= few_.size()) return;
    machine.afford(node, routine.frame_size());
    many_ = Cell::compound(Tag::Tuple, routine.frame_size());
    while (many_.size() < routine.frame_size()) many_.append({});
    cells_ = many_.object().items;
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  Cell* cells() { return cells_; }
  Cell& operator[](std::size_t slot) { return cells_[slot]; }

 private:
  std::array<Cell, 16> few_;
  Cell many_;
  Cell* cells_;
};

// What one call must meet on the way in: the callee's `requires`, then its measure.
class Entrance {
 public:
  // `node` is a call or an application, or the callee's declaration where a run starts.
  Entrance(Routine& callee, Term node, bool recursive);

  // In the callee's frame, where it leaves the measure. Says whether `requires` was decided.
  bool check(Machine& machine, const Cell* caller) const;
  // In the caller's frame, for an application whose result is known or can't be.
  void recall(Machine& machine, bool admitted, const Cell& measure) const;

 private:
  void check_descent(Machine& machine, const Cell* caller, const Cell& measure) const;

  Routine& callee_;
  std::vector<Site*> preconditions_;
  Site* descent_;  // null unless an item calls itself
};

// The `ensures` at one exit.
class Departure {
 public:
  Departure(Routine& routine, Term node);
  void check(Machine& machine) const;

 private:
  Routine& routine_;
  std::vector<Site*> postconditions_;
};

// Runs a def's or a lemma's body in its frame. Throws UsageError for a spec with no def.
Flow run_body(Machine& machine, Routine& routine);

}  // namespace b17::interp
