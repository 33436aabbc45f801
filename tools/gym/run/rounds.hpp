// Plays a run's attempts to their ends: an agent is called, its reply is scored, and so on.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "run/settings.hpp"
#include "scorer.hpp"

namespace b17::gym {

struct RunPlan {
  std::string folder;
  std::string run_id;
  std::vector<const Task*> tasks;
};

// Goes on from the rounds that the folder holds. Gives how many attempts faults have left open.
std::size_t play(Gym& gym, Scorer& scorer, const RunSettings& settings, const RunPlan& plan);

}  // namespace b17::gym
