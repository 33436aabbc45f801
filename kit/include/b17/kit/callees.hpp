// The code that a run of one def may reach.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "b17/module.hpp"

namespace b17 {

// A spec, and after it those that its def may call, directly or not.
inline std::vector<const Item*> with_callees(const Item& spec) {
  std::vector<const Item*> found{&spec};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Item* other : found[next]->impl_mentions) {
      if (other->kind == Kind::Spec && std::ranges::count(found, other) == 0)
        found.push_back(other);
    }
  }
  return found;
}

}  // namespace b17
