#include "items/graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>

#include "b17/support/graph.hpp"
#include "b17/support/text.hpp"

namespace b17::checker {
namespace {

void collect_references(const Module& module, Term term, std::vector<Reference>& found) {
  const Item* target = module.meaning(term).item;
  if (target != nullptr && term.kind() != Kind::Field) found.push_back({target, term});
  for (const Term child : term.children()) collect_references(module, child, found);
}

struct Edge {
  std::size_t target;
  Term site;
};

// For each item, its references to the others, by their index.
std::vector<std::vector<Edge>> edges_among(const Module& module, const std::vector<Item*>& items) {
  std::unordered_map<const Item*, std::size_t> indices;
  for (std::size_t i = 0; i < items.size(); ++i) indices.emplace(items[i], i);
  std::vector<std::vector<Edge>> edges(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const Reference& reference : calls_of(module, *items[i])) {
      const auto target = indices.find(reference.target);
      if (target == indices.end() || target->second == i) continue;
      edges[i].push_back({target->second, reference.site});
    }
  }
  return edges;
}

}  // namespace

std::vector<Reference> references_in(const Module& module, Term term) {
  std::vector<Reference> found;
  collect_references(module, term, found);
  return found;
}

std::vector<Reference> references_of(const Module& module, const Item& item) {
  std::vector<Reference> found = references_in(module, item.declaration);
  if (item.def) collect_references(module, item.def, found);
  return found;
}

std::vector<Reference> calls_of(const Module& module, const Item& item) {
  std::vector<Reference> found = references_of(module, item);
  std::erase_if(found,
                [](const Reference& each) { return each.site.parent().kind() == Kind::Reveal; });
  return found;
}

std::vector<Group> groups_of(const Module& module, const std::vector<Item*>& items) {
  const std::vector<std::vector<Edge>> edges = edges_among(module, items);
  std::vector<std::vector<std::size_t>> successors(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const Edge& edge : edges[i]) successors[i].push_back(edge.target);
  }
  std::vector<Group> groups;
  for (std::vector<std::size_t>& members : strong_components(successors)) {
    std::ranges::sort(members);
    Group& group = groups.emplace_back();
    for (const std::size_t member : members) {
      group.members.push_back(items[member]);
      for (const Edge& edge : edges[member]) {
        if (!std::ranges::binary_search(members, edge.target)) continue;
        group.references.push_back({items[edge.target], edge.site});
      }
    }
  }
  return groups;
}

void mark_recursion(const Module& module, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    for (Item* member : group.members) {
      member->recursive =
          group.members.size() > 1 ||
          std::ranges::count(calls_of(module, *member), member, &Reference::target) != 0;
      if (member->recursive && group.members.size() <= kLargestGroup) {
        member->group.assign(group.members.begin(), group.members.end());
      }
    }
  }
}

std::string member_names(const Group& group) {
  constexpr std::size_t kShown = 6;
  std::vector<std::string> names;
  for (const Item* member : group.members) {
    if (names.size() == kShown) {
      names.push_back(count_of(group.members.size() - kShown, "other"));
      break;
    }
    names.push_back(fmt::format("`{}`", member->name));
  }
  const std::string last = std::move(names.back());
  names.pop_back();
  return fmt::format("{} and {}", join(names, ", "), last);
}

}  // namespace b17::checker
