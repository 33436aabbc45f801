#include "b17/support/integer.hpp"

#include <gmp.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <functional>
#include <utility>

#include "b17/support/arithmetic.hpp"

namespace b17 {

static_assert(sizeof(long) == sizeof(std::int64_t), "GMP's small integers must be 64 bits wide");

struct Integer::Big {
  explicit Big(std::int64_t small = 0) { mpz_init_set_si(value, small); }
  ~Big() { mpz_clear(value); }
  Big(const Big&) = delete;
  Big& operator=(const Big&) = delete;

  static std::shared_ptr<const Big> of(const Integer& number) {
    return number.big_ ? number.big_ : std::make_shared<const Big>(number.small_);
  }

  static Integer normalised(std::shared_ptr<Big> big) {
    if (mpz_fits_slong_p(big->value) != 0) return mpz_get_si(big->value);
    Integer number(mpz_sgn(big->value));
    number.big_ = std::move(big);
    return number;
  }

  template <auto OnWords, auto OnBig>
  static Integer compute(const Integer& left, const Integer& right) {
    if (left.fits_i64() && right.fits_i64()) {
      if (const auto result = OnWords(left.small_, right.small_)) return *result;
    }
    auto result = std::make_shared<Big>();
    OnBig(result->value, of(left)->value, of(right)->value);
    return normalised(std::move(result));
  }

  mpz_t value;
};

std::optional<Integer> Integer::parse(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  std::int64_t small = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), small).ec == std::errc{}) {
    return small;
  }
  auto big = std::make_shared<Big>();
  mpz_set_str(big->value, std::string(text).c_str(), 10);
  return Big::normalised(std::move(big));
}

std::size_t Integer::bit_width() const {
  return sign() == 0 ? 0 : mpz_sizeinbase(Big::of(*this)->value, 2);
}

std::string Integer::str() const {
  if (!big_) return std::to_string(small_);
  std::string text(mpz_sizeinbase(big_->value, 10) + 2, '\0');
  mpz_get_str(text.data(), 10, big_->value);
  text.resize(std::strlen(text.c_str()));
  return text;
}

std::size_t Integer::hash() const {
  const auto low = static_cast<std::size_t>(small_);
  return big_ ? low + mpz_fdiv_ui(big_->value, 0xffff'ffff'ffff'ffc5U) : low;
}

Integer operator+(const Integer& left, const Integer& right) {
  return Integer::Big::compute<checked_add, mpz_add>(left, right);
}

Integer operator-(const Integer& left, const Integer& right) {
  return Integer::Big::compute<checked_subtract, mpz_sub>(left, right);
}

Integer operator*(const Integer& left, const Integer& right) {
  return Integer::Big::compute<checked_multiply, mpz_mul>(left, right);
}

Integer operator/(const Integer& left, const Integer& right) {
  return Integer::Big::compute<checked_divide, mpz_tdiv_q>(left, right);
}

Integer operator%(const Integer& left, const Integer& right) {
  return Integer::Big::compute<checked_remainder, mpz_tdiv_r>(left, right);
}

std::strong_ordering operator<=>(const Integer& left, const Integer& right) {
  if (!left.big_ && !right.big_) return left.small_ <=> right.small_;
  if (!right.big_) return left.small_ <=> 0;
  if (!left.big_) return 0 <=> right.small_;
  return mpz_cmp(left.big_->value, right.big_->value) <=> 0;
}

Integer floor_divide(const Integer& dividend, const Integer& divisor) {
  const Integer quotient = dividend / divisor;
  return (dividend % divisor).sign() < 0 ? quotient - 1 : quotient;
}

}  // namespace b17
