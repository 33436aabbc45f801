// Unbounded integers: a machine word where that is enough, and GMP beyond.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace b17 {

class Integer {
 public:
  Integer() = default;
  Integer(std::int64_t value) : small_(value) {}
  // Decimal digits after an optional `-`.
  static std::optional<Integer> parse(std::string_view text);

  bool fits_i64() const { return big_ == nullptr; }
  std::int64_t to_i64() const { return small_; }  // if it fits
  int sign() const { return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0); }
  std::size_t bit_width() const;  // of the magnitude
  std::string str() const;
  std::size_t hash() const;

  friend Integer operator+(const Integer& left, const Integer& right);
  friend Integer operator-(const Integer& left, const Integer& right);
  friend Integer operator*(const Integer& left, const Integer& right);
  // Both round toward zero. The divisor is not 0.
  friend Integer operator/(const Integer& left, const Integer& right);
  friend Integer operator%(const Integer& left, const Integer& right);
  Integer operator-() const { return Integer(0) - *this; }
  friend std::strong_ordering operator<=>(const Integer& left, const Integer& right);
  friend bool operator==(const Integer& left, const Integer& right) {
    return std::is_eq(left <=> right);
  }

  struct Big;

 private:
  std::int64_t small_ = 0;  // the value, or the sign of big_
  std::shared_ptr<const Big> big_;
};

// Rounds toward minus infinity. The divisor is positive.
Integer floor_divide(const Integer& dividend, const Integer& divisor);

}  // namespace b17
