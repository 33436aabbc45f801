// Several modules as one program.
#pragma once

#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17 {

// Checks an empty module that uses them all; each must come after those that it needs. It is named
// after the last, and its header holds a digest of them, so that a report on it covers them.
Checked link_modules(Pipeline& pipeline, const std::vector<TreePtr>& trees);

}  // namespace b17
