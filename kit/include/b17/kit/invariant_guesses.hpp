// Guesses at a loop's invariants, in families from which a tool picks. Most guesses are false, and
// b17/kit/houdini.hpp finds those that hold.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <set>

#include "b17/kit/loop_view.hpp"
#include "b17/kit/term_builder.hpp"

namespace b17::invariants {

class Guesser;
// Adds its guesses, the ones that a reader would rather see first.
using GuessFamily = void (*)(const LoopView&, Guesser&);

// Collects one loop's guesses, each once.
class Guesser {
 public:
  explicit Guesser(const LoopView& loop) : loop_(loop) {}

  // The conjuncts of the loop's own invariants will not be guessed.
  void skip_stated();
  // The first `limit` guesses of these families that no earlier call gave.
  build::Nodes guess(std::initializer_list<GuessFamily> families, std::size_t limit);

  // For families.
  void add(build::Node guess);
  // Nothing is compared with itself.
  void add(Kind relation, const build::Node& left, const build::Node& right);
  bool knows(const build::Node& guess) const { return known_.contains(guess); }
  bool is_full() const { return guesses_.size() == limit_; }

 private:
  const LoopView& loop_;
  std::set<build::Node> known_;
  build::Nodes guesses_;
  std::size_t limit_ = 0;
};

// ---- Plain bounds, on runtime variables. Each is well typed, and has no goal of its own. ----

// A counter against 0 and the value in its `let`.
void plain_start_bounds(const LoopView& loop, Guesser& guesser);
// Each conjunct of the condition, relaxed for the last pass.
void plain_condition_bounds(const LoopView& loop, Guesser& guesser);
// A vector's length against the one in its `let`, or else against the counters.
void plain_lengths(const LoopView& loop, Guesser& guesser);
// A counter against the length of what it indexes, anywhere in the item.
void plain_index_bounds(const LoopView& loop, Guesser& guesser);
// Each counter against each other.
void plain_orders(const LoopView& loop, Guesser& guesser);

// ---- On all quantities. These may be undefined, and some may not even pass tier 0. ----

// A quantity against 0 and its value on entry.
void start_bounds(const LoopView& loop, Guesser& guesser);
// Each comparison in the condition, relaxed for the last pass.
void condition_bounds(const LoopView& loop, Guesser& guesser);
// A counter against the length of what it indexes in the loop.
void index_bounds(const LoopView& loop, Guesser& guesser);
// Two that move together, or one that sometimes stays behind.
void paces(const LoopView& loop, Guesser& guesser);
// Each quantity against each other.
void orders(const LoopView& loop, Guesser& guesser);
// One that moves whenever either of two others does.
void sums(const LoopView& loop, Guesser& guesser);
// Bounds that allow for a loop with no pass, and for a counter that falls to -1.
void loose_bounds(const LoopView& loop, Guesser& guesser);
// A quantity against the integers and lengths that stay as they are.
void fixed_limits(const LoopView& loop, Guesser& guesser);
// An `ensures`, restated for the part of the work that is done.
void weakenings(const LoopView& loop, Guesser& guesser);

}  // namespace b17::invariants
