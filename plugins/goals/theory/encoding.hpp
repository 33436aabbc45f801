// What each Strategy means for the formulas.
#pragma once

#include <cstdint>

#include "b17/stages/proving.hpp"

namespace b17::goals {

struct Encoding {
  // The laws of theory/laws/, and facts that are worked out ahead: the values of closed terms,
  // the elements of a run of pushes, bounds at a merge, and a lemma's induction hypothesis.
  bool laws = false;
  // Also what makes many terms: sequences are compared wherever a function is applied to two, and
  // each application outside a binder is unfolded ahead.
  bool costly_laws = false;
  // A product of two unknowns is a function with a few laws, so the problem stays linear.
  bool opaque_products = false;
  // Bit operations have only their ranges and symmetry, so nothing distracts from congruence.
  bool opaque_bits = false;
  // How often a recursive ghost-fn may unfold below a written application; 0 for no limit.
  std::uint32_t fuel = 0;
  // Sequences are handled whole, so nothing makes a solver invent an index: there is no
  // extensionality and no step from one prefix to the next, and that the elements have their type
  // is a predicate which passes from sequences to what is made of them.
  bool whole_sequences = false;
  // The item is B17-2's. The goals of the frozen subsets get none of what that adds.
  bool is_b17_2 = false;
};

constexpr Encoding encoding_for(Strategy strategy) {
  switch (strategy) {
    case Strategy::Shallow:
      return {.laws = true, .opaque_products = true, .opaque_bits = true, .fuel = 1};
    case Strategy::Deep:
      return {.laws = true, .costly_laws = true, .opaque_products = true, .fuel = 2};
    case Strategy::Algebraic:
      return {.laws = true,
              .opaque_products = true,
              .opaque_bits = true,
              .fuel = 1,
              .whole_sequences = true};
    case Strategy::Unbounded:
      return {.laws = true};
    case Strategy::Plain:
    case Strategy::BitVectors:
      break;
  }
  return {};
}

}  // namespace b17::goals
