// Babel-17's runtime arithmetic. Each gives nothing where a run would end in `err`.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace b17 {

inline constexpr std::int64_t kMinI64 = std::numeric_limits<std::int64_t>::min();
inline constexpr std::int64_t kMaxI64 = std::numeric_limits<std::int64_t>::max();

inline std::optional<std::int64_t> checked_add(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (__builtin_add_overflow(a, b, &result)) return std::nullopt;
  return result;
}

inline std::optional<std::int64_t> checked_subtract(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (__builtin_sub_overflow(a, b, &result)) return std::nullopt;
  return result;
}

inline std::optional<std::int64_t> checked_multiply(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (__builtin_mul_overflow(a, b, &result)) return std::nullopt;
  return result;
}

inline std::optional<std::int64_t> checked_divide(std::int64_t a, std::int64_t b) {
  if (b == 0 || (a == kMinI64 && b == -1)) return std::nullopt;
  return a / b;
}

inline std::optional<std::int64_t> checked_remainder(std::int64_t a, std::int64_t b) {
  if (b == 0 || (a == kMinI64 && b == -1)) return std::nullopt;
  return a % b;
}

}  // namespace b17
