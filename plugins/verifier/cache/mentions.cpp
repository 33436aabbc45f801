#include "cache/mentions.hpp"

#include <cstddef>
#include <iterator>
#include <set>
#include <unordered_set>

namespace b17::verifier {

std::vector<const Item*> reached_from(const std::vector<const Item*>& items) {
  std::vector<const Item*> reached = items;
  std::unordered_set<const Item*> seen(items.begin(), items.end());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Item& item = *reached[next];
    for (const auto* mentions : {&item.spec_mentions, &item.impl_mentions}) {
      for (const Item* other : *mentions) {
        if (seen.insert(other).second) reached.push_back(other);
      }
    }
  }
  reached.erase(reached.begin(), reached.begin() + std::ssize(items));
  return reached;
}

std::vector<std::string> extern_names(const Tree& tree, const std::vector<const Item*>& items) {
  std::set<std::string> names;
  for (const Item* item : externs_reached(items)) names.emplace(name_in(tree, *item));
  return {names.begin(), names.end()};
}

}  // namespace b17::verifier
