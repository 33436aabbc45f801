#include "draws.hpp"

#include "b17/support/arithmetic.hpp"

namespace b17::gym::references {

std::int64_t Draws::between(std::int64_t low, std::int64_t high) {
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  const std::uint64_t offset = span == 0 ? random_.next() : random_.below(span);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
}

std::int64_t Draws::any_i64() {
  switch (below(4)) {
    case 0:
      return between(kMinI64, kMinI64 + 2);
    case 1:
      return between(kMaxI64 - 2, kMaxI64);
    case 2:
      return between(-3, 3);
    default:
      return between(kMinI64, kMaxI64);
  }
}

Numbers Draws::numbers(std::size_t count, std::int64_t low, std::int64_t high) {
  Numbers drawn(count);
  for (std::int64_t& number : drawn) number = between(low, high);
  return drawn;
}

std::size_t Draws::length(std::size_t least) {
  return large() ? 200 + below(101) : least + below(10);
}

Numbers Draws::array(std::size_t least) {
  const std::size_t count = length(least);
  if (one_in(2)) return numbers(count, large() ? -40 : -3, large() ? 40 : 3);
  if (one_in(2)) return numbers(count, -1'000'000, 1'000'000);
  Numbers drawn(count);
  for (std::int64_t& number : drawn) number = any_i64();
  return drawn;
}

std::int64_t Draws::key_for(const Numbers& elements) {
  if (elements.empty()) return any_i64();
  const std::int64_t element = pick(elements);
  if (one_in(2)) return element;
  return one_in(3) ? any_i64() : checked_add(element, 1).value_or(kMinI64);
}

}  // namespace b17::gym::references
