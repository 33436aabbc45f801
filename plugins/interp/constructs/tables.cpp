#include "constructs/tables.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// The key is no less than the table's last.
void add_last(Cell& table, const Cell& key, const Cell& value) {
  const std::size_t size = table.size();
  if (size > 0 && same(table[size - 2], key)) {
    table.edit(size - 1) = table.tag() == Tag::Multiset ? sum(table[size - 1], value) : value;
    return;
  }
  table.append(key);
  table.append(value);
}

std::vector<const Cell*> sorted_keys(std::span<const Cell> cells, std::size_t stride) {
  std::vector<const Cell*> keys;
  keys.reserve(cells.size() / stride);
  for (std::size_t at = 0; at < cells.size(); at += stride) keys.push_back(&cells[at]);
  std::ranges::sort(keys, [](const Cell* left, const Cell* right) {
    const auto order = compare(*left, *right);
    return std::is_eq(order) ? left < right : std::is_lt(order);
  });
  return keys;
}

}  // namespace

Cell make_map(std::span<const Cell> entries) {
  Cell map = Cell::compound(Tag::Map, entries.size());
  for (const Cell* key : sorted_keys(entries, 2)) add_last(map, key[0], key[1]);
  return map;
}

Cell make_multiset(std::span<const Cell> members) {
  Cell multiset = Cell::compound(Tag::Multiset, 2 * members.size());
  for (const Cell* member : sorted_keys(members, 1)) add_last(multiset, *member, Cell::integer(1));
  return multiset;
}

Cell merge_tables(const Cell& left, const Cell& right) {
  Cell merged = Cell::compound(left.tag(), left.size() + right.size());
  std::span<const Cell> first = left.items();
  std::span<const Cell> second = right.items();
  while (!first.empty() || !second.empty()) {
    const bool from_right = first.empty() || (!second.empty() && precedes(second[0], first[0]));
    std::span<const Cell>& next = from_right ? second : first;
    add_last(merged, next[0], next[1]);
    next = next.subspan(2);
  }
  return merged;
}

const Cell* find_in_table(const Cell& table, const Cell& key) {
  std::size_t low = 0;
  std::size_t high = table.size() / 2;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    const auto order = compare(table[2 * middle], key);
    if (std::is_eq(order)) return &table[2 * middle + 1];
    if (std::is_lt(order)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

}  // namespace b17::interp
