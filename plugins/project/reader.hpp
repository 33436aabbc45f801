// The role that opens a project, and holds it to its lockfile.
#pragma once

#include <memory>

#include "b17/pipeline.hpp"
#include "b17/targets.hpp"

namespace b17::project {

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline);

}  // namespace b17::project
