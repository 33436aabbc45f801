// Takes some goals of one set up their ladders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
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
  Prover(Session& session, const GoalSet& goals) : session_(session), goals_(goals) {}

  // Before the goal first climbs. The rules must outlive this.
  void enter(std::uint32_t goal, const LadderRules& rules) { ladders_.emplace(goal, rules); }
  // Goes on from where each stands, and calls `each` as one gets no further.
  Task<> climb(const GoalIndexes& goals, Reach reach, std::function<void(std::uint32_t)> each);
  const Ladder& ladder(std::uint32_t goal) const { return ladders_.at(goal); }

 private:
  Task<> climb_one(std::uint32_t goal, Reach reach);

  Session& session_;
  const GoalSet& goals_;
  std::map<std::uint32_t, Ladder> ladders_;
};

}  // namespace b17::verifier
