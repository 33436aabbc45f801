// Tier 0: everything short of proof.
#pragma once

#include <memory>

#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17::checker {

// It reads the core library with the pipeline's parser, when it first needs it.
std::shared_ptr<Checker> make_checker(Pipeline& pipeline);

}  // namespace b17::checker
