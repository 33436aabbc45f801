// Tasks about numbers. Answers are worked out in unbounded integers where an i64 could overflow.
#include "b17/support/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "topics.hpp"

namespace b17::gym::references {
namespace {

Values abs_input(Draws& draws) { return {value_of(std::max(draws.any_i64(), kMinI64 + 1))}; }

Objection check_abs(const Values& arguments, const Values& results) {
  const Integer& x = arguments[0].as_integer();
  return unless_equal(results[0], Value::integer(x * x.sign()), "the magnitude");
}

Values fib_input(Draws& draws) {
  constexpr std::int64_t kLastThatFits = 92;
  return {value_of(draws.large() ? draws.between(80, kLastThatFits) : draws.between(0, 15))};
}

// By doubling: F(2k) = F(k) (2 F(k+1) - F(k)) and F(2k+1) = F(k)^2 + F(k+1)^2.
std::pair<Integer, Integer> fibonacci_pair(std::int64_t n) {
  if (n == 0) return {0, 1};
  const auto [a, b] = fibonacci_pair(n / 2);
  const Integer even = a * (b + b - a);
  const Integer odd = a * a + b * b;
  return n % 2 == 0 ? std::pair(even, odd) : std::pair(odd, even + odd);
}

Objection check_fib(const Values& arguments, const Values& results) {
  const Integer right = fibonacci_pair(number_of(arguments[0])).first;
  return unless_equal(results[0], Value::integer(right), "that Fibonacci number");
}

Values gcd_input(Draws& draws) {
  const std::int64_t factor = draws.between(1, draws.large() ? 1'000'000 : 12);
  const Numbers pair = draws.numbers(2, 0, draws.large() ? kMaxI64 / factor : 9);
  return {value_of(pair[0] * factor), value_of(pair[1] * factor)};
}

Objection check_gcd(const Values& arguments, const Values& results) {
  const std::int64_t right = std::gcd(number_of(arguments[0]), number_of(arguments[1]));
  return unless_equal(results[0], value_of(right), "the greatest common divisor");
}

Values isqrt_input(Draws& draws) {
  constexpr std::int64_t kLargestRoot = 3'037'000'499;
  if (draws.large() && draws.one_in(4)) return {value_of(kMaxI64)};
  const std::int64_t root =
      draws.large() ? draws.between(kLargestRoot / 2, kLargestRoot - 1) : draws.between(0, 30);
  // The ends of a root's range are where a wrong comparison shows.
  const std::int64_t excess = draws.pick(Numbers{0, 2 * root, draws.between(0, 2 * root)});
  return {value_of(root * root + excess)};
}

Objection check_isqrt(const Values& arguments, const Values& results) {
  const Integer& n = arguments[0].as_integer();
  const Integer& root = results[0].as_integer();
  if (root < 0) return returned_but(results[0], "a root is not negative");
  if (root * root > n) return returned_but(results[0], "its square is above " + n.str());
  if ((root + 1) * (root + 1) > n) return std::nullopt;
  return returned_but(results[0], "the next square is not above " + n.str());
}

Integer raised(const Integer& base, std::int64_t exponent) {
  if (exponent == 0) return 1;
  const Integer half = raised(base, exponent / 2);
  return half * half * (exponent % 2 == 0 ? Integer(1) : base);
}

Values power_input(Draws& draws) {
  const std::int64_t base = draws.between(-9, 9);
  std::int64_t exponent = draws.large() ? draws.between(100, 200) : draws.between(0, 8);
  while (!raised(base, exponent).fits_i64()) --exponent;
  return {value_of(base), value_of(exponent)};
}

Objection check_power(const Values& arguments, const Values& results) {
  const Integer right = raised(arguments[0].as_integer(), number_of(arguments[1]));
  return unless_equal(results[0], Value::integer(right), "the power");
}

// The modulus is below 2^31, so that no product overflows.
std::int64_t raised_modulo(std::int64_t base, std::int64_t exponent, std::int64_t modulus) {
  if (exponent == 0) return 1;
  const std::int64_t half = raised_modulo(base, exponent / 2, modulus);
  return half * half % modulus * (exponent % 2 == 0 ? 1 : base % modulus) % modulus;
}

Values logarithm_input(Draws& draws) {
  const std::int64_t modulus = draws.large()
                                   ? draws.pick(Numbers{10'007, 15'013, 19'997, 20'000, 20'011})
                                   : draws.between(2, 40);
  const std::int64_t most = draws.one_in(4) ? kMaxI64 : 2 * modulus;
  const std::int64_t base = draws.between(0, most);
  const std::int64_t target = draws.one_in(3)
                                  ? draws.between(0, most)
                                  : raised_modulo(base, draws.between(0, modulus - 1), modulus);
  return {value_of(base), value_of(target), value_of(modulus)};
}

Objection check_logarithm(const Values& arguments, const Values& results) {
  const std::int64_t modulus = number_of(arguments[2]);
  const std::int64_t target = number_of(arguments[1]) % modulus;
  std::optional<std::int64_t> least;
  for (std::int64_t x = 0; x < modulus && !least; ++x) {
    if (raised_modulo(number_of(arguments[0]), x, modulus) == target) least = x;
  }
  return unless_equal(results[0], value_of(least), "the least exponent");
}

Values change_input(Draws& draws) {
  Numbers coins =
      draws.large() ? draws.numbers(12, 7, 400) : draws.numbers(1 + draws.below(4), 1, 12);
  // Even coins leave every odd amount unpaid.
  if (draws.one_in(4)) {
    for (std::int64_t& coin : coins) coin *= 2;
  }
  const std::int64_t amount = draws.large() ? draws.between(3'000, 5'000) : draws.between(-2, 40);
  return {value_of(coins), value_of(amount)};
}

// Breadth first over the sums, where the task fills a table in order of amount.
std::int64_t fewest_coins(const Numbers& coins, std::int64_t amount) {
  if (amount < 0) return -1;
  Numbers fewest(amount + 1, -1);
  fewest[0] = 0;
  Numbers queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::int64_t coin : coins) {
      const std::int64_t sum = queue[next] + coin;
      if (sum > amount || fewest[sum] >= 0) continue;
      fewest[sum] = fewest[queue[next]] + 1;
      queue.push_back(sum);
    }
  }
  return fewest[amount];
}

Objection check_change(const Values& arguments, const Values& results) {
  const std::int64_t right = fewest_coins(numbers_of(arguments[0]), number_of(arguments[1]));
  return unless_equal(results[0], value_of(right), "the least number of coins (-1 if none pay)");
}

constexpr std::array kArithmetic{
    Entry{"abs", abs_input, check_abs},
    Entry{"fib", fib_input, check_fib},
    Entry{"gcd", gcd_input, check_gcd},
    Entry{"isqrt", isqrt_input, check_isqrt},
    Entry{"power", power_input, check_power},
    Entry{"discrete_logarithm", logarithm_input, check_logarithm},
    Entry{"coin_change", change_input, check_change},
};

}  // namespace

std::span<const Entry> arithmetic_entries() { return kArithmetic; }

}  // namespace b17::gym::references
