// A submission that claims that the task is broken.
#pragma once

#include "assembly/submission.hpp"
#include "assembly/task.hpp"
#include "grading/grade.hpp"

namespace b17::referee {

// Decides the claim afresh, against the task's own text. It leaves the grade's records empty.
Grade judge_challenge(Pipeline& pipeline, const Task& task, const Submission& submission,
                      unsigned jobs);

// Whether an upheld challenge is about the spec or the law that has this record.
bool is_challenged(const json::value& record, const json::object& challenge);

}  // namespace b17::referee
