#include "typing/inference/widths.hpp"

#include <bit>
#include <cstdint>

namespace b17::checker {
namespace {

constexpr std::size_t kUnbounded = kIntegerTypes - 1;

IntegerFormat format_at(std::size_t index) {
  return {.bits = static_cast<std::uint8_t>(8U << (index / 2)), .is_signed = index % 2 == 1};
}

bool covers(std::size_t wide, std::size_t narrow) {
  return wide == kUnbounded || (narrow != kUnbounded && format_at(wide).holds(format_at(narrow)));
}

std::size_t first_of(Domain domain) {
  return static_cast<std::size_t>(std::countr_zero(domain.to_ulong()));
}

template <typename Test>
Domain formats_where(Test test) {
  Domain domain;
  for (std::size_t i = 0; i < kUnbounded; ++i) domain[i] = test(format_at(i));
  return domain;
}

}  // namespace

Domain sized_types() { return Domain().set().reset(kUnbounded); }

Domain signed_types() {
  return formats_where([](IntegerFormat format) { return format.is_signed; }).set(kUnbounded);
}

Domain types_that_hold(const Integer& value) {
  return formats_where([&](IntegerFormat format) { return format.holds(value); }).set(kUnbounded);
}

Domain only(Type integer) {
  if (!integer.is_sized_integer()) return Domain().set(kUnbounded);
  return formats_where([&](IntegerFormat format) { return format == integer.format(); });
}

Domain narrowest(Domain domain) { return Domain().set(first_of(domain)); }

Domain roomiest(Domain domain) { return std::bit_floor(domain.to_ulong()); }

Type narrowest_type(const TypeTable& table, Domain domain) {
  const std::size_t index = first_of(domain);
  return index == kUnbounded ? table.make(TypeKind::Int) : table.integer(format_at(index));
}

std::size_t Widths::add(Domain domain) {
  unknowns_.push_back({.domain = domain});
  return unknowns_.size() - 1;
}

void Widths::narrow(std::size_t unknown, Domain domain) {
  if ((of(unknown) & domain).none()) return;
  shrink(unknown, domain);
  propagate();
}

void Widths::require_wider(std::size_t left, std::size_t right, std::size_t result) {
  const Demand demand{left, right, result};
  if (!revise(demand)) return;
  for (const std::size_t unknown : {left, right, result}) {
    if (of(unknown).count() > 1) unknowns_[unknown].demands.push_back(demands_.size());
  }
  demands_.push_back(demand);
  propagate();
}

bool Widths::revise(const Demand& demand) {
  Domain lefts;
  Domain rights;
  Domain results;
  for (std::size_t left = 0; left < kIntegerTypes; ++left) {
    if (!of(demand.left)[left]) continue;
    for (std::size_t right = 0; right < kIntegerTypes; ++right) {
      if (!of(demand.right)[right]) continue;
      const std::size_t result = covers(left, right) ? left : right;
      if (!covers(result, left) || !of(demand.result)[result]) continue;
      if (demand.result == demand.left && result != left) continue;
      if (demand.result == demand.right && result != right) continue;
      lefts.set(left);
      rights.set(right);
      results.set(result);
    }
  }
  if (results.none()) return false;
  shrink(demand.left, lefts);
  shrink(demand.right, rights);
  shrink(demand.result, results);
  return true;
}

void Widths::shrink(std::size_t unknown, Domain domain) {
  Domain& current = unknowns_[unknown].domain;
  if ((current & domain) == current || (current & domain).none()) return;
  current &= domain;
  changed_.push_back(unknown);
}

void Widths::propagate() {
  while (!changed_.empty()) {
    const std::size_t unknown = changed_.back();
    changed_.pop_back();
    for (const std::size_t demand : unknowns_[unknown].demands) revise(demands_[demand]);
  }
}

}  // namespace b17::checker
