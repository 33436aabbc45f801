// Running a module by building it, and talking to the binary's `--batch`.
#pragma once

#include <memory>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "settings.hpp"

namespace b17::backend_rust {

std::shared_ptr<Executor> make_executor(Pipeline& pipeline, Settings settings);

}  // namespace b17::backend_rust
