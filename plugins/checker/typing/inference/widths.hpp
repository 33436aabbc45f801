// Which integer types each unknown may still have, narrowed by arc consistency.
#pragma once

#include <bitset>
#include <cstddef>
#include <vector>

#include "b17/types.hpp"

namespace b17::checker {

// The integer types are numbered from narrow to wide: `u8`, `i8`, `u16`
// and so on up to `i64`, and then `int`.
inline constexpr std::size_t kIntegerTypes = 9;
using Domain = std::bitset<kIntegerTypes>;

Domain sized_types();
Domain signed_types();
Domain types_that_hold(const Integer& value);
Domain only(Type integer);
// These take a domain that is not empty.
Domain narrowest(Domain domain);
// `int`, or else `i64`, or else the widest.
Domain roomiest(Domain domain);
Type narrowest_type(const TypeTable& table, Domain domain);

// A demand that can't be met is dropped, since the caller checks the types that it ends up with.
// A domain only shrinks, so the work is linear in the number of demands.
class Widths {
 public:
  std::size_t add(Domain domain);
  Domain of(std::size_t unknown) const { return unknowns_[unknown].domain; }

  void narrow(std::size_t unknown, Domain domain);
  // `result` is whichever of the two holds the other.
  void require_wider(std::size_t left, std::size_t right, std::size_t result);

 private:
  struct Unknown {
    Domain domain;
    std::vector<std::size_t> demands;
  };
  struct Demand {
    std::size_t left;
    std::size_t right;
    std::size_t result;
  };
  bool revise(const Demand& demand);
  void shrink(std::size_t unknown, Domain domain);
  void propagate();

  std::vector<Unknown> unknowns_;
  std::vector<Demand> demands_;
  std::vector<std::size_t> changed_;
};

}  // namespace b17::checker
