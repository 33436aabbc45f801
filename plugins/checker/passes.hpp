// The passes over one tree's items, in the order in which they run. Each has a file of its own.
#pragma once

#include <vector>

#include "context.hpp"
#include "items/graph.hpp"

namespace b17::checker {

// Fills in each Item::data, and holds the declarations to the rules for data types.
void check_data_types(Context& context, const std::vector<Item*>& items);

// Fills in the members of an item that hold its clauses, its effects and its body.
void read_clauses(Item& item);
// Gives an item its parameters, results and effects, which is all that its users need.
void declare_signature(Context& context, Item& item);
// Resolves the names and types in an item's clauses and body.
void check_item(Context& context, Item& item);

// These two read a def that check_item has annotated.
void check_effects(Context& context, const Item& spec);
void check_ownership(Context& context, const Item& spec);

void check_recursion(Context& context, const std::vector<Group>& groups);

// These two need items with no error.
void assign_hashes(Context& context, const std::vector<Group>& groups);
void check_distinct_hashes(Context& context);

}  // namespace b17::checker
