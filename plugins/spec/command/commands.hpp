// `b17c spec …`.
#pragma once

#include <optional>
#include <vector>

#include "b17/command.hpp"
#include "english/paraphrase.hpp"

namespace b17::spec {

std::vector<Command> commands(const std::optional<Model>& model);

}  // namespace b17::spec
