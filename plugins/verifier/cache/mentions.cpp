#include "cache/mentions.hpp"

#include <iterator>
#include <set>

namespace b17::verifier {

std::vector<const Item*> reached_from(const std::vector<const Item*>& items) {
  std::vector<const Item*> reached = with_dependencies(
      items, [](const Item& /*item*/, const Item& /*mentioned*/) { return true; });
  reached.erase(reached.begin(), reached.begin() + std::ssize(items));
  return reached;
}

std::vector<std::string> extern_names(const Tree& tree, const std::vector<const Item*>& items) {
  std::set<std::string> names;
  for (const Item* item : externs_reached(items)) names.emplace(name_in(tree, *item));
  return {names.begin(), names.end()};
}

}  // namespace b17::verifier
