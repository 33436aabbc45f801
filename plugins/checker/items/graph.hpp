// Cycles among items.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker {

// One item names another, or itself.
struct Reference {
  const Item* target = nullptr;
  Term site;
};

// Items that all reach one another, in source order.
struct Group {
  std::vector<Item*> members;
  std::vector<Reference> references;  // from a member to another member
};

// The applications, calls, patterns and types below `term` that name an item, in source order.
std::vector<Reference> references_in(const Module& module, Term term);
// Those of an item's declaration and def.
std::vector<Reference> references_of(const Module& module, const Item& item);
// Those without a `reveal`, which names a function but doesn't apply it.
std::vector<Reference> calls_of(const Module& module, const Item& item);

// The strongly connected groups, each after those that it refers to. References that leave
// `items` are ignored.
std::vector<Group> groups_of(const Module& module, const std::vector<Item*>& items);

// Each member lists its whole group, which takes quadratic space.
inline constexpr std::size_t kLargestGroup = 1000;

// Sets Item::recursive, and Item::group unless the group is too large.
void mark_recursion(const Module& module, const std::vector<Group>& groups);

// `a`, `b` and `c`, or the first few of many.
std::string member_names(const Group& group);

}  // namespace b17::checker
