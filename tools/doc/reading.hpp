// From a parsed module to what its users may know of it.
#pragma once

#include "b17/kit/roles/documenter.hpp"
#include "b17/terms.hpp"

namespace b17::doc {

// The tree is as a parser gave it. Contracts keep their author's layout.
ModuleDoc describe_module(const Tree& tree);

}  // namespace b17::doc
