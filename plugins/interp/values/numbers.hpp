// Unbounded arithmetic on integer cells, which stays in machine words for as long as it can.
#pragma once

#include <cstdint>

#include "b17/support/arithmetic.hpp"
#include "values/cell.hpp"

namespace b17::interp {

inline Cell sum(const Cell& left, const Cell& right) {
  if (left.is_word() && right.is_word()) {
    if (const auto word = checked_add(left.word(), right.word())) return Cell::integer(*word);
  }
  return Cell::integer(left.number() + right.number());
}

inline Cell offset(const Cell& number, std::int64_t by) { return sum(number, Cell::integer(by)); }

inline bool is_negative(const Cell& number) {
  return number.is_word() ? number.word() < 0 : number.number().sign() < 0;
}

// Whether 0 <= number < bound.
inline bool is_below(const Cell& number, std::size_t bound) {
  return number.is_word() && static_cast<std::uint64_t>(number.word()) < bound;
}

// Whether 0 <= from <= to <= length.
inline bool is_stretch(const Cell& from, const Cell& to, std::size_t length) {
  return is_below(to, length + 1) && is_below(from, static_cast<std::size_t>(to.word()) + 1);
}

// A count that is not negative, or else one that is past any memory limit.
inline std::size_t cells_for(const Cell& count) {
  constexpr std::size_t kTooMany = std::size_t{1} << 48U;
  return is_below(count, kTooMany) ? static_cast<std::size_t>(count.word()) : kTooMany;
}

inline Cell count_cell(std::size_t count) {
  return Cell::integer(static_cast<std::int64_t>(count));
}

}  // namespace b17::interp
