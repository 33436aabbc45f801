// Decides a claim that a task's laws can't all hold: by a run, or by a proof of `false` from them.
#pragma once

#include "assembly/submission.hpp"
#include "assembly/task.hpp"
#include "grading/grade.hpp"

namespace b17::referee {

// The submission's modules are read only if the challenge names a `proof`.
Grade rule_on_laws(Pipeline& pipeline, const Task& task, const Submission& submission,
                   const json::object& challenge, unsigned jobs);

}  // namespace b17::referee
