// From a reply to its stage, its feedback and its reward.
#pragma once

#include <string_view>

#include "b17/kit/roles/referee.hpp"
#include "gym.hpp"
#include "score.hpp"

namespace b17::gym {

// Runs in this process, for as long as it takes: a Scorer calls it under limits.
Score score_reply(Gym& gym, const Task& task, std::string_view reply, const JudgeRequest& request);

}  // namespace b17::gym
