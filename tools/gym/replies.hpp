// The code of a reply, and the referee's view of it, for a task of one module or a repository.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "b17/kit/roles/referee.hpp"
#include "tasks.hpp"

namespace b17::gym {

// It has the form of Task::solution. Nothing, if the reply holds no code for the task.
std::optional<std::string> code_in_reply(const Task& task, std::string_view reply);

Judgement assemble_code(Pipeline& pipeline, const Task& task, std::string_view code);
// The task's solution is the reference.
Judgement judge_code(Pipeline& pipeline, const Task& task, std::string_view code,
                     JudgeRequest request);

}  // namespace b17::gym
