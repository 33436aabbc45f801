// What the meter is charged for whole values and for calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {

// Whether a runtime type is a slice or moves. This is worked out afresh, and not read from the
// checker's notes as `lower` reads it, so that a mistake in those shows.
bool costs_its_size(const Module& module, Type type);
// 1 plus the sizes of the value's parts.
std::uint64_t size_of(Machine& machine, const Term& node, const Cell& value);
// It takes no longer than the smaller one needs.
std::uint64_t lesser_size(Machine& machine, const Term& node, const Cell& left, const Cell& right);

// What `steps` would be in a def that began with the run.
Cell steps_since_start(const Meter& meter);

// One call of a callee with a written bound, whose unused part `steps` counts too. Both halves run
// in the callee's frame, once its `requires` has been tested.
class Allowance {
 public:
  static bool is_needed(const Machine& machine, const Routine& callee) {
    return machine.meter.keeps_unused && callee.item().cost;
  }

  Allowance(Machine& machine, Routine& callee);
  void settle(Machine& machine);

 private:
  Cell bound(Machine& machine) const;

  Routine& callee_;
  Meter before_;
  bool is_read_at_exit_ = false;
  Cell bound_;  // if it is not
  // What it reads of the entry, which a callee that runs unchecked may move or forget.
  std::vector<std::pair<std::size_t, Cell>> kept_;
};

}  // namespace b17::interp
