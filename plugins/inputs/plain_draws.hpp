// The seeded draws that tests start from. Their order and odds are part of the report's format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/support/random.hpp"
#include "constants.hpp"
#include "shared_parts.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

// The first 16 hex digits of its spec hash.
std::uint64_t seed_of(const Item& item);

class PlainDraws {
 public:
  PlainDraws(TypeFacts& facts, const Constants& constants, std::uint64_t seed)
      : facts_(facts), constants_(constants), random_(seed), shared_(facts) {}
  Values next(const std::vector<Type>& types);

 private:
  Value draw(Type type, unsigned depth);
  Value draw_afresh(Type type, unsigned depth);
  Values draw_each(const std::vector<Type>& types, unsigned depth);
  std::int64_t draw_integer();
  Integer draw_sized(IntegerFormat format);

  TypeFacts& facts_;
  const Constants& constants_;
  SplitMix64 random_;
  SharedParts shared_;  // in this row
  bool is_inside_huge_ = false;
  std::size_t drawn_ = 0;  // in this row
};

}  // namespace b17::inputs
