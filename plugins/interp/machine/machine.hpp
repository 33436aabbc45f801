// The state of one run: its frame, its limits, and what it has printed and left undecided.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/stages/running.hpp"
#include "machine/memo.hpp"
#include "machine/meter.hpp"
#include "machine/stack.hpp"
#include "values/cell.hpp"

namespace b17::interp {

class Host;

// A check in the program. It names the same nodes as the verifier's goal for it.
struct Site {
  Family family = Family::Assert;
  Term node;
  Term clause;
  bool ghost = true;
  bool decided = false;  // since it was last cleared
  bool logged = false;   // among this run's unchecked ones

  Check check() const;
};

// Thrown to end a run in anything but `ok`.
struct Stop {
  Outcome outcome = Outcome::Limit;
  Site site;  // of a Limit, the node alone
  std::string detail;
  // Of a call that broke its `cost`: what it took, and what it might.
  std::optional<std::pair<Integer, Integer>> overrun = {};
};

class Machine {
 public:
  static constexpr std::uint64_t kUnlimitedSteps = std::numeric_limits<std::uint64_t>::max();

  Machine(std::size_t max_bytes, Spelling shown) : spelling(shown), most_bytes_(max_bytes) {}

  Cell* frame = nullptr;  // a cell for each variable of the running item
  bool checking = false;
  bool speculating = false;  // in terms that the run may never reach, so nothing is logged
  Spelling spelling;         // of the module that runs
  Memo memo;
  Meter meter;
  Host* host = nullptr;
  std::vector<std::int64_t> printed;

  void start(const RunOptions& options);
  bool explores() const { return options_.explore; }
  // Whether handles keep their ghost models, as they must even where `checking` is suspended.
  bool keeps_models() const { return options_.check; }
  bool checks_defs() const { return options_.check_defs; }
  bool has_real_io() const { return options_.real_io; }
  // What to plan for. A run with no limit should still not try all the values of a u32.
  std::uint64_t max_steps() const {
    return options_.max_steps == kUnlimitedSteps ? RunOptions().max_steps : options_.max_steps;
  }
  std::uint64_t steps() const { return granted_ - static_cast<std::uint64_t>(fuel_); }
  const std::vector<Site*>& unchecked() const { return unchecked_; }

  void step(const Term& node) {
    if (--fuel_ < 0) [[unlikely]]
      refuel(node);
  }
  // Whether that many steps may be taken at once, with no record of the checks among them.
  bool may_skip(std::int64_t steps) const { return fuel_ - steps >= skip_floor_; }
  void skip(std::int64_t steps) { fuel_ -= steps; }
  // One step may touch or make many cells, so it calls these first. They stop a run that would
  // take too long over such steps, or would hold too much memory with that many more cells.
  void charge_work(const Term& node, std::size_t cells);
  void check_memory(const Term& node, std::size_t cells);
  void check_room(const Term& node, std::size_t cells);  // the same, for cells that stay untouched
  // Whether the limits leave a step and a cell for each of these.
  bool has_room_for(std::uint64_t cells) const;

  [[noreturn]] static void fault(Site& site, std::string detail);
  [[noreturn]] static void limit(const Term& node, std::string which);
  // Records a check that didn't fail: it held, or it was left unchecked.
  void note(Site& site, bool decided);
  // Faults on a false clause and logs an unknown one. Says whether it was decided.
  bool judge(Site& site, const Term& clause, const Cell& truth);

  // Does `work` with room on the stack.
  template <typename Work>
  void descend(const Term& node, Work work) {
    if (stack_.is_low()) [[unlikely]] {
      check_memory(node, 0);
      stack_.extend(work);
    } else {
      work();
    }
  }
  // Does `work` in another frame. With `nests`, it counts towards the depth limit.
  template <typename Work>
  void enter(const Term& node, Cell* callee, bool nests, Work work) {
    const Scope scope{*this, std::exchange(frame, callee), depth_};
    if (nests && ++depth_ > options_.max_depth) limit(node, "depth");
    descend(node, work);
  }

 private:
  struct Scope {
    Machine& machine;
    Cell* frame;
    std::uint64_t depth;
    ~Scope() {
      machine.frame = frame;
      machine.depth_ = depth;
    }
  };
  void refuel(const Term& node);
  void poll_cancel() const;
  std::int64_t bytes_held() const;

  std::int64_t fuel_ = 0;        // steps left of those granted so far
  std::uint64_t granted_ = 0;    // in portions, between which a cancellation is noticed
  std::int64_t skip_floor_ = 0;  // out of reach while checks are recorded
  std::uint64_t depth_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t most_bytes_;    // that any run may hold
  std::int64_t max_bytes_ = 0;  // and this one
  std::int64_t heap_at_start_ = 0;
  RunOptions options_;
  Stack stack_;
  std::vector<Site*> unchecked_;
};

inline Truth truth_of(const Cell& truth) {
  if (truth.is_unknown()) return Truth::Unknown;
  return truth.is(true) ? Truth::True : Truth::False;
}

// A value, or nothing if evaluating it breaks a contract. A limit still ends the run.
template <typename Evaluate>
std::optional<Cell> if_defined(Evaluate evaluate) {
  try {
    return evaluate();
  } catch (const Stop& stop) {
    if (stop.outcome != Outcome::Contract) throw;
    return std::nullopt;
  }
}

inline void append_within_limits(Machine& machine, const Term& node, Cell& sequence, Cell item) {
  if (sequence.size() == sequence.object().capacity)
    machine.check_memory(node, 2 * sequence.size());
  sequence.append(std::move(item));
}

}  // namespace b17::interp
