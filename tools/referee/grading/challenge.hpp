// A submission that claims that the task is broken.
#pragma once

#include <string>

#include "assembly/task.hpp"
#include "grading/grade.hpp"

namespace b17::referee {

// Proves the claim afresh, against the task's own spec. It fills in all but the grade's specs.
Grade judge_challenge(Pipeline& pipeline, const Task& task, const std::string& text, unsigned jobs);

}  // namespace b17::referee
