// Keeps operands in order, left to right, when some of them need statements to go first.
#pragma once

#include <cstdint>
#include <vector>

#include "frame.hpp"

namespace b17::lower {

// Evaluates an expression here, into a temporary. What can be read in place is borrowed, unless
// `copies` is set.
const Variable& spill(Frame& frame, ir::Expr value, bool copies = false);

class Operands {
 public:
  explicit Operands(Frame& frame) : frame_(frame) {}

  // Fills `slot` with what `lower` gives, and holds back the statements that it emits. The slot
  // must stay where it is until `finish`.
  template <typename Lower>
  void add(ir::Expr& slot, const Lower& lower) {
    entries_.push_back({.before = frame_.capture([&] { slot = lower(); }), .slot = &slot});
  }
  // The operands since the last call of this or `skip` are the indexes of a place that will be
  // named again after it has been written, so they must keep their values.
  void pin(const ir::Expr& place);
  void skip() { pinned_from_ = entries_.size(); }

  // Emits the statements. An operand goes into a temporary only if a later statement could change
  // its value, or would otherwise come before its check.
  void finish();

 private:
  enum class Fate : std::uint8_t { Stays, Spilled, Copied };
  struct Entry {
    ir::Block before;
    ir::Expr* slot = nullptr;
    bool is_index = false;
    Fate fate = Fate::Stays;
  };
  struct Pinned {
    const ir::Expr* place = nullptr;
    std::size_t end = 0;  // how many operands come before its checks would, in turn
  };
  void make_way_for_pinned();
  void make_way_for_statements();

  Frame& frame_;
  std::vector<Entry> entries_;
  std::vector<Pinned> pinned_;
  std::size_t pinned_from_ = 0;
};

}  // namespace b17::lower
