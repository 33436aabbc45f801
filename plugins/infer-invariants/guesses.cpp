#include "guesses.hpp"

#include <algorithm>
#include <b17/kit/invariant_guesses.hpp>
#include <initializer_list>

namespace b17::infer {
namespace {

bool mentions(const build::Node& node, const build::Node& name) {
  return node == name || std::ranges::any_of(node.children(), [&](const build::Node& child) {
           return mentions(child, name);
         });
}

std::string new_index_for(const invariants::LoopView& loop, const build::Node& guess) {
  const Term index = loop.parts().index;
  if (!index || index.kind() != Kind::Wildcard) return {};
  const build::Node name = invariants::index_of(loop.item(), loop.statement());
  return mentions(guess, name) ? name.spelling() : "";
}

}  // namespace

Guesses guess_invariants(const Module& module, const Item& item, std::size_t limit) {
  using namespace invariants;
  Guesses all;
  for (const Term statement : loops_of(item)) {
    const LoopView loop(module, item, statement);
    if (loop.parts().body.empty() && !loop.parts().measure) continue;
    Guesser guesser(loop);
    const auto add_tier = [&](Tier tier, std::initializer_list<GuessFamily> families) {
      for (const build::Node& guess : guesser.guess(families, limit)) {
        all.push_back(
            {statement, tier, build::unary(Kind::Invariant, guess), new_index_for(loop, guess)});
      }
    };
    add_tier(Tier::Bounds, {start_bounds, condition_bounds, index_bounds});
    add_tier(Tier::Relations, {paces, orders, sums, loose_bounds, fixed_limits});
    add_tier(Tier::Weakenings, {weakenings});
  }
  return all;
}

}  // namespace b17::infer
