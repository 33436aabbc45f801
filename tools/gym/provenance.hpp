// Which toolchain made a record.
#pragma once

#include <optional>
#include <string>

#include "b17/pipeline.hpp"

namespace b17::gym {

// The checkout that this toolchain runs from, or was installed from. Unknown without git.
struct Checkout {
  std::optional<std::string> commit;
  std::optional<bool> dirty;
};
const Checkout& checkout();

// Changes with the build or the options of any stage.
std::string pipeline_digest(const Pipeline& pipeline);

}  // namespace b17::gym
