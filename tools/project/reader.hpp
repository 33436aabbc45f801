// The role that opens a project, and holds it to its lockfile.
#pragma once

#include <memory>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17::project {

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline);

}  // namespace b17::project
