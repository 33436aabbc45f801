// Reading a bit-vector out of a solver's model.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "b17/support/integer.hpp"

namespace b17::smt {

// In two's complement, from all its binary or hexadecimal digits. Nothing if they are not that.
inline std::optional<Integer> signed_value(std::string_view digits, unsigned bits_per_digit) {
  const int base = 1 << bits_per_digit;
  std::optional<Integer> value;
  for (const char& letter : digits) {
    int digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, base).ec != std::errc()) return std::nullopt;
    value = value ? *value * base + digit : Integer(2 * digit < base ? digit : digit - base);
  }
  return value;
}

}  // namespace b17::smt
