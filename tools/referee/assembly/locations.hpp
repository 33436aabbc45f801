// Diagnostics as their reader needs them: at a line of the submission or of the task.
#pragma once

#include "assembly/rebuilding.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

// The usual keys, with `file` under `task/` or `submission/`, and `line`, `column` and `rendered`.
json::object located(const Task& task, const Rebuilt& rebuilt, Diagnostic diagnostic);

}  // namespace b17::referee
