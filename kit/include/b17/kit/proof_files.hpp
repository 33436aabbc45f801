// What the writer of a proof file and its reader must agree on.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/roles/rechecker.hpp"
#include "b17/kit/targets.hpp"

namespace b17 {

inline constexpr std::string_view kProofFormat = "b17-proofs";
inline constexpr int kProofFormatVersion = 1;

inline constexpr std::array<std::pair<std::string_view, Strategy>, 6> kStrategyNames{{
    {"plain", Strategy::Plain},
    {"shallow", Strategy::Shallow},
    {"algebraic", Strategy::Algebraic},
    {"bit-vectors", Strategy::BitVectors},
    {"deep", Strategy::Deep},
    {"unbounded", Strategy::Unbounded},
}};

// Keys hold no name. They only find a proof, so nothing rests on their being unique.
std::string goal_key(const smt::Query& plain);
// Of the shape of an item's contract, and of its body. An edit seldom changes both.
std::pair<std::string, std::string> item_keys(const Module& module, const Item& item);

// One item's goals, generated under each strategy when that is first asked for.
class ItemQueries {
 public:
  ItemQueries(const GoalGenerator& generator, const Module& module, const Item& item,
              Guesses guesses);

  const std::vector<Goal>& goals() const { return sets_.at(Strategy::Plain).goals; }
  // Nothing, if the strategy does not apply to the goal.
  std::optional<smt::Query> query(std::size_t goal, Strategy strategy);

 private:
  const GoalSet& under(Strategy strategy);

  const GoalGenerator& generator_;
  const Module& module_;
  const Item& item_;
  Guesses guesses_;
  std::map<Strategy, GoalSet> sets_;
};

// The items, and after them those that they mention, directly or not.
std::vector<const Item*> with_reached(std::vector<const Item*> items, bool with_std);

// A target's items, checked and rewritten as `verify` proves them. It has no module if that fails.
ProofSubject proof_subject(Pipeline& pipeline, const Target& target, Diagnostics& diagnostics);

}  // namespace b17
