// Orders sorts for declaration: each comes after those that it mentions, or in a group with them.
#include <cstddef>
#include <vector>

#include "b17/formulas.hpp"
#include "b17/support/graph.hpp"

namespace b17::smt {

std::vector<std::vector<SortId>> declaration_order(const Formulas& formulas) {
  std::vector<std::vector<std::size_t>> mentions;
  for (const Sort& sort : formulas.sorts()) {
    std::vector<std::size_t>& mentioned = mentions.emplace_back();
    for (const SortId argument : sort.arguments) mentioned.push_back(index(argument));
    for (const auto& fields : sort.constructors) {
      for (const SortId field : fields) mentioned.push_back(index(field));
    }
  }
  std::vector<std::vector<SortId>> groups;
  for (const std::vector<std::size_t>& component : strong_components(mentions)) {
    std::vector<SortId>& group = groups.emplace_back();
    for (const std::size_t id : component) group.push_back(static_cast<SortId>(id));
  }
  return groups;
}

}  // namespace b17::smt
