// What an item depends on: the items that its contract, def and proof mention.
#pragma once

#include <concepts>
#include <cstddef>
#include <unordered_set>
#include <vector>

#include "b17/module.hpp"

namespace b17 {

// Whether it is a spec that nothing implements yet, so that whatever calls it only assumes it.
inline bool lacks_def(const Item& item) {
  return item.kind == Kind::Spec && !item.def && !item.is_extern;
}

// The items, and after them those that they mention, directly or not, in order of discovery. The
// search goes from an item to one that it mentions only if `follows(item, mentioned)`.
template <std::predicate<const Item&, const Item&> Follows>
std::vector<const Item*> with_dependencies(std::vector<const Item*> items, Follows follows) {
  std::unordered_set<const Item*> seen(items.begin(), items.end());
  for (std::size_t next = 0; next < items.size(); ++next) {
    const Item& item = *items[next];
    for (const auto* mentions : {&item.spec_mentions, &item.impl_mentions}) {
      for (const Item* other : *mentions) {
        if (follows(item, *other) && seen.insert(other).second) items.push_back(other);
      }
    }
  }
  return items;
}

}  // namespace b17
