// Sized integers as machine words. A word is the value itself, except that a u64 is its 64 bits.
#pragma once

#include <cstdint>
#include <optional>

#include "values/cell.hpp"

namespace b17::interp {

inline constexpr IntegerFormat kU64{.bits = 64, .is_signed = false};

inline bool is_u64(Type type) { return type.kind() == TypeKind::Sized && type.format() == kU64; }

inline Cell unsigned_cell(std::int64_t word) { return {word < 0 ? Tag::High : Tag::Word, word}; }
inline Cell cell_of(std::int64_t word, IntegerFormat format) {
  return format.is_signed ? Cell::integer(word) : unsigned_cell(word);
}

// The word of the format that has the same low bits.
inline std::int64_t wrap_word(std::uint64_t bits, IntegerFormat format) {
  const int spare = 64 - format.bits;
  if (format.is_signed) return static_cast<std::int64_t>(bits << spare) >> spare;
  return static_cast<std::int64_t>(bits << spare >> spare);
}

// These two take any integer.
bool is_in_range(const Cell& number, IntegerFormat format);
std::uint64_t low_bits(const Cell& number);

// Gives nothing where the operation faults. One with a single operand ignores `right`, except that
// a cast reads there whether `left` is a u64.
using WordOperation = std::optional<std::int64_t> (*)(std::int64_t left, std::int64_t right,
                                                      IntegerFormat format);
// Of arithmetic, a bit operation, a cast, or a comparison of two u64s.
WordOperation word_operation(Kind kind);

}  // namespace b17::interp
