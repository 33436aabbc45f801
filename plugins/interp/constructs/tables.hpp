// Maps and multisets, which both hold keys and values in turn, in the order of the keys.
#pragma once

#include <span>

#include "values/cell.hpp"

namespace b17::interp {

// Of keys and values in turn, in any order. A later entry wins.
Cell make_map(std::span<const Cell> entries);
Cell make_multiset(std::span<const Cell> members);
// On a common key, the right map wins, and multisets add their counts.
Cell merge_tables(const Cell& left, const Cell& right);
// Null if the key is absent.
const Cell* find_in_table(const Cell& table, const Cell& key);

}  // namespace b17::interp
