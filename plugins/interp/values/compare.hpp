// Questions about whole values. None recurses, so a list may have millions of links.
#pragma once

#include <compare>
#include <cstdint>

#include "values/cell.hpp"

namespace b17::interp {

std::strong_ordering compare_objects(const Cell& left, const Cell& right);

// The language's own order, in which sequences go lexicographically, prefixes first.
std::strong_ordering compare_by_structure(const Cell& left, const Cell& right);

// A total order on the values of one type, numeric on integers, in which a shorter sequence comes
// first. A lazy set equals only itself.
inline std::strong_ordering compare(const Cell& left, const Cell& right) {
  if (left.tag() == right.tag() && !left.has_object()) return left.word() <=> right.word();
  return compare_objects(left, right);
}
inline bool same(const Cell& left, const Cell& right) { return std::is_eq(compare(left, right)); }
inline bool precedes(const Cell& left, const Cell& right) {
  return std::is_lt(compare(left, right));
}

std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t part);
// Both are kept in the objects, so asking again is free.
std::uint64_t hash_of(const Cell& value);
std::int64_t rank_of(const Cell& data);

}  // namespace b17::interp
