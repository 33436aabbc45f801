// What items rest on.
#pragma once

#include <vector>

#include "b17/module.hpp"

namespace b17::verifier {

// The other items that these mention, directly or not, in order of discovery.
std::vector<const Item*> reached_from(const std::vector<const Item*>& items);

inline bool lacks_def(const Item& item) { return item.kind == Kind::Spec && !item.def; }

}  // namespace b17::verifier
