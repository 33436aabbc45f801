// The subsets of the language. Each is a named set of features, and code asks for the feature.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "b17/enum_set.hpp"

namespace b17 {

enum class Feature : std::uint8_t {
  Core,
  Data,  // data types, `match`, and the core library's `option`
  Tuples,
  Sets,
  Maps,
  Places,          // writes below a variable, and `replace`
  Quantifying,     // the `forall` statement and `obtain`
  Nesting,         // collections of any type
  GhostFnSymbols,  // a ghost-fn is a symbol with an equation; otherwise a macro where it can be
  FreshReads,      // `len` and `idx` of a vector that is built on the spot
  Bits,            // sized integers, with their casts and their wrapping and bit operations
  Generics,        // type parameters of functions, and comparing, hashing and cloning any value
  Borrows,         // `&T`, `&mut` and slices of slices
  Vectors,         // literals, text, `pop`, `swap` and `reserve` at run time
  Control,         // `for`, jumps, `?`, nested patterns and calls inside expressions
  Contracts,       // visibility, pure and opaque functions, `panics`, and ghost blocks
  Inference,       // of types, effects, measures and routine invariants
};

enum class Subset : std::uint8_t { Zero = 0, One = 1, Two = 2 };

struct SubsetInfo {
  Subset subset;
  std::string_view name;  // as `--subset` takes it
  EnumSet<Feature> features;
};

// Oldest first, so that a Subset is an index.
inline constexpr std::array<SubsetInfo, 3> kSubsets{{
    {Subset::Zero, "0", {Feature::Core, Feature::FreshReads}},
    {Subset::One,
     "1",
     {Feature::Core, Feature::Data, Feature::Tuples, Feature::Sets, Feature::Maps, Feature::Places,
      Feature::Quantifying, Feature::Nesting, Feature::GhostFnSymbols}},
    {Subset::Two,
     "2",
     {Feature::Core, Feature::Data, Feature::Tuples, Feature::Sets, Feature::Maps, Feature::Places,
      Feature::Quantifying, Feature::Nesting, Feature::GhostFnSymbols, Feature::FreshReads,
      Feature::Bits, Feature::Generics, Feature::Borrows, Feature::Vectors, Feature::Control,
      Feature::Contracts, Feature::Inference}},
}};

constexpr const SubsetInfo& describe(Subset subset) {
  return kSubsets[static_cast<std::size_t>(subset)];
}
constexpr bool has_feature(Subset subset, Feature feature) {
  return describe(subset).features.contains(feature);
}

// The oldest subset that has a feature.
Subset first_subset_with(Feature feature);
std::vector<std::string_view> subset_names();
std::optional<Subset> parse_subset(std::string_view name);

}  // namespace b17
