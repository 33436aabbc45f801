#include "items/graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <unordered_map>
#include <utility>

#include "b17/support/text.hpp"

namespace b17::checker {
namespace {

void collect_references(const Module& module, Term term, std::vector<Reference>& found) {
  const Item* target = module.meaning(term).item;
  if (target != nullptr && term.kind() != Kind::Field) found.push_back({target, term});
  for (const Term child : term.children()) collect_references(module, child, found);
}

// Tarjan's algorithm with a stack of its own, since a chain of items can be very long.
class GroupFinder {
 public:
  GroupFinder(const Module& module, const std::vector<Item*>& items)
      : items_(items), nodes_(items.size()) {
    std::unordered_map<const Item*, std::size_t> indices;
    for (std::size_t i = 0; i < items.size(); ++i) indices.emplace(items[i], i);
    for (std::size_t i = 0; i < items.size(); ++i) {
      for (const Reference& reference : references_of(module, *items[i])) {
        const auto target = indices.find(reference.target);
        if (target == indices.end() || target->second == i) continue;
        nodes_[i].edges.push_back({target->second, reference.site});
      }
    }
  }

  std::vector<Group> run() {
    for (std::size_t root = 0; root < nodes_.size(); ++root) {
      if (nodes_[root].order == kNone) enter(root);
      while (!path_.empty()) step();
    }
    return std::move(groups_);
  }

 private:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();
  struct Edge {
    std::size_t target;
    Term site;
  };
  struct Node {
    std::vector<Edge> edges;
    std::size_t next_edge = 0;
    std::size_t order = kNone;
    std::size_t lowest = kNone;
    std::size_t group = kNone;
  };

  void enter(std::size_t index) {
    nodes_[index].order = nodes_[index].lowest = entered_++;
    path_.push_back(index);
    ungrouped_.push_back(index);
  }

  void step() {
    const std::size_t index = path_.back();
    Node& node = nodes_[index];
    if (node.next_edge == node.edges.size()) {
      path_.pop_back();
      if (node.lowest == node.order) close_group(index);
      return;
    }
    const std::size_t target = node.edges[node.next_edge].target;
    if (nodes_[target].order == kNone) {
      enter(target);  // the edge is looked at again on the way back
      return;
    }
    if (nodes_[target].group == kNone) node.lowest = std::min(node.lowest, nodes_[target].lowest);
    ++node.next_edge;
  }

  void close_group(std::size_t root) {
    std::vector<std::size_t> members;
    while (members.empty() || members.back() != root) {
      members.push_back(ungrouped_.back());
      ungrouped_.pop_back();
      nodes_[members.back()].group = groups_.size();
    }
    std::sort(members.begin(), members.end());
    Group group;
    for (const std::size_t member : members) {
      group.members.push_back(items_[member]);
      for (const Edge& edge : nodes_[member].edges) {
        if (nodes_[edge.target].group != groups_.size()) continue;
        group.references.push_back({items_[edge.target], edge.site});
      }
    }
    groups_.push_back(std::move(group));
  }

  const std::vector<Item*>& items_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> path_;
  std::vector<std::size_t> ungrouped_;
  std::vector<Group> groups_;
  std::size_t entered_ = 0;
};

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

std::vector<Group> groups_of(const Module& module, const std::vector<Item*>& items) {
  return GroupFinder(module, items).run();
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
