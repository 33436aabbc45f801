#include "guesses.hpp"

#include <b17/kit/invariant_guesses.hpp>
#include <initializer_list>

namespace b17::infer {

Guesses guess_invariants(const Module& module, const Item& item, std::size_t limit) {
  using namespace invariants;
  Guesses all;
  for (const Term statement : loops_of(item)) {
    const LoopView loop(module, item, statement);
    Guesser guesser(loop);
    const auto add_tier = [&](Tier tier, std::initializer_list<GuessFamily> families) {
      for (const build::Node& guess : guesser.guess(families, limit)) {
        all.push_back({statement, tier, build::unary(Kind::Invariant, guess)});
      }
    };
    add_tier(Tier::Bounds, {start_bounds, condition_bounds, index_bounds});
    add_tier(Tier::Relations, {paces, orders, sums, loose_bounds, fixed_limits});
    add_tier(Tier::Weakenings, {weakenings});
  }
  return all;
}

}  // namespace b17::infer
