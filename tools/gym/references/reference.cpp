#include "reference.hpp"

#include <algorithm>
#include <vector>

#include "topics.hpp"

namespace b17::gym {
namespace references {
namespace {

std::vector<Reference> gather_topics() {
  std::vector<Reference> all;
  for (const auto topic : {arithmetic_entries(), scan_entries(), arrangement_entries(),
                           tree_entries(), path_entries(), network_entries(), bounded_entries()}) {
    for (const Entry& entry : topic) {
      const auto generate = [&entry](SplitMix64& random, InputSize size) {
        Draws draws(random, size);
        return entry.generate(draws);
      };
      all.push_back({entry.name, generate, entry.check});
    }
  }
  return all;
}

}  // namespace
}  // namespace references

const Reference* find_reference(std::string_view name) {
  static const std::vector<Reference> all = references::gather_topics();
  const auto found = std::ranges::find(all, name, &Reference::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace b17::gym
