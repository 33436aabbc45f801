// Takes some goals of one item up their ladders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "session.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

// Places in GoalSet::goals.
using GoalIndexes = std::vector<std::uint32_t>;

// It must outlive the work that it starts.
class Prover {
 public:
  // `generate` gives the goals under another strategy. Most items never need one.
  Prover(Session& session, const GoalSet& plain, std::function<GoalSet(Strategy)> generate)
      : session_(session), plain_(plain), generate_(std::move(generate)) {}

  // Before the goal first climbs. The rules must outlive this.
  void enter(std::uint32_t goal, const LadderRules& rules) { ladders_.emplace(goal, rules); }
  // Goes on from where each stands, and calls `each` as one gets no further.
  Task<> climb(const GoalIndexes& goals, Reach reach, std::function<void(std::uint32_t)> each);
  Ladder& ladder(std::uint32_t goal) { return ladders_.at(goal); }
  const Ladder& ladder(std::uint32_t goal) const { return ladders_.at(goal); }
  const GoalSet& goals_under(Strategy strategy);

 private:
  Task<> climb_one(std::uint32_t goal, Reach reach);

  Session& session_;
  const GoalSet& plain_;
  std::function<GoalSet(Strategy)> generate_;
  std::map<Strategy, GoalSet> others_;
  std::map<std::uint32_t, Ladder> ladders_;
  // By goal, solver, seed, rung, budget and query. Two strategies often give the same query.
  std::set<std::tuple<std::uint32_t, std::size_t, std::uint32_t, std::uint32_t, std::uint64_t,
                      std::string>>
      asked_;
};

}  // namespace b17::verifier
