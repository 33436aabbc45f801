// Gathers, for each loop being lowered, the outer variables that it writes.
#pragma once

#include <cstddef>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/ir.hpp"

namespace b17::lower {

class WriteSets {
 public:
  // One that is never declared counts as outside every loop, which errs on the side of forgetting.
  void declare(const Variable& variable) { depth_of(variable) = loops_.size(); }

  void write(const Variable& variable) {
    for (std::size_t depth = depth_of(variable); depth < loops_.size(); ++depth) {
      OpenLoop& loop = loops_[depth];
      if (loop.seen.insert(&variable).second) loop.writes.push_back(&variable);
    }
  }

  void enter_loop() { loops_.emplace_back(); }
  // In the order of their first writes.
  ir::Variables leave_loop() {
    ir::Variables writes = std::move(loops_.back().writes);
    loops_.pop_back();
    return writes;
  }

 private:
  std::size_t& depth_of(const Variable& variable) {
    if (variable.slot >= depths_.size()) depths_.resize(variable.slot + 1);
    return depths_[variable.slot];
  }

  struct OpenLoop {
    ir::Variables writes;
    std::unordered_set<const Variable*> seen;
  };
  std::vector<OpenLoop> loops_;      // outermost first
  std::vector<std::size_t> depths_;  // by slot: how many loops enclose its declaration
};

}  // namespace b17::lower
