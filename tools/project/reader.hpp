// The role that opens a project, and holds it to its lockfile.
#pragma once

#include <memory>

#include "b17/kit/roles/drafts.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17::project {

std::shared_ptr<ProjectReader> make_reader(Pipeline& pipeline);
std::shared_ptr<DraftReader> make_draft_reader(Pipeline& pipeline);

}  // namespace b17::project
