// Makes a program smaller for as long as it shows the same fault.
#pragma once

#include <functional>
#include <string>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17::crosscheck_backends {

// Takes out items, then statements. `shows_fault` sees only targets that parse.
std::string reduce(Pipeline& pipeline, Target target,
                   const std::function<bool(const Target&)>& shows_fault);

}  // namespace b17::crosscheck_backends
