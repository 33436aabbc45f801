// Sets. A comprehension may be infinite, so it and what is made of it stay lazy: they answer for
// one member at a time, and are listed only when something needs all of them.
#pragma once

#include <vector>

#include "machine/machine.hpp"

namespace b17::interp {

// A finite set of these, in any order and with repeats.
Cell make_set(std::vector<Cell> members);

// `union`, `diff` or `inter`, as `node` says.
Cell combine_sets(Machine& machine, const Term& node, const Cell& left, const Cell& right);
// These give a bool or unknown.
Cell set_contains(Machine& machine, const Term& node, const Cell& set, const Cell& member);
Cell sets_equal(Machine& machine, const Term& node, const Cell& left, const Cell& right);

// The finite set that a lazy one stands for, or unknown.
Cell list_set(Machine& machine, const Term& node, const Cell& lazy);
// A value as it can be put inside another.
inline Cell listed(Machine& machine, const Term& node, Cell value) {
  if (value.tag() == Tag::LazySet) return list_set(machine, node, value);
  return value;
}

// What `contains` finds in a sequence, a set or a map, as a finite set; or unknown.
Cell members_of(Machine& machine, const Term& node, const Cell& collection);

}  // namespace b17::interp
