// What an agent is told. Rounds are stateless, so each prompt says everything.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tasks.hpp"

namespace b17::gym {

struct LastRound {
  std::optional<std::string> program;
  std::string feedback;
};

// The part that all tasks of a language share.
std::string instructions(Pipeline& pipeline, std::string_view lang);

std::string prompt_for(Pipeline& pipeline, const Task& task, const std::optional<LastRound>& last);

}  // namespace b17::gym
