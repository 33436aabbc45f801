// Candidate invariants. Most are false, and some may not even pass tier 0.
#pragma once

#include <array>
#include <b17/module.hpp>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "loop_view.hpp"

namespace b17::infer {

// A later tier is tried only if the earlier ones leave a goal unproved.
enum class Tier : std::uint8_t { Bounds, Relations, Weakenings };
inline constexpr std::array kTiers{Tier::Bounds, Tier::Relations, Tier::Weakenings};

struct Guess {
  Term loop;
  Tier tier = Tier::Bounds;
  std::string text;
};
// Those for one loop are together, the ones that a reader would rather see first.
using Guesses = std::vector<Guess>;

// Takes one loop's guesses, each once, until a tier is full.
class GuessList {
 public:
  GuessList(Term loop, std::size_t limit) : loop_(loop), limit_(limit) {}

  void start(Tier tier);
  void add(std::string text);
  void add(std::string_view relation, std::string_view left, std::string_view right);
  bool is_full() const { return room_ == 0; }
  const Guesses& guesses() const { return guesses_; }

 private:
  Term loop_;
  std::size_t limit_;
  Tier tier_ = Tier::Bounds;
  std::size_t room_ = 0;
  std::set<std::string> seen_;
  Guesses guesses_;
};

void guess_bounds(const LoopView& loop, GuessList& list);
void guess_relations(const LoopView& loop, GuessList& list);
void guess_weakenings(const LoopView& loop, GuessList& list);

std::vector<Term> loops_of(const Item& item);
// At most `limit` for each loop and tier.
Guesses guess_invariants(const Module& module, const Item& item, std::size_t limit);

}  // namespace b17::infer
