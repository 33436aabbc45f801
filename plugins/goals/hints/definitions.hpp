// What the symbols of one goal set stand for, as far as the program says. The hints are worked out
// from this.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "theory/formula.hpp"

namespace b17::goals {

// Wherever `domain` holds of the parameters, the function equals `body`.
struct FunctionDefinition {
  Formulas parameters;
  Formula domain;
  Formula body;
};

// Its last parameter is the count, and `element` is the element at `index`.
struct BuiltSequence {
  Formulas parameters;
  Formula index;
  Formula element;
};

struct Definitions {
  // A constant is defined once, from older ones. On a path that never reaches the definition
  // nothing is known of it, so a hint may take it to have this value on every path.
  std::unordered_map<smt::Expr, Formula> constants;
  std::unordered_map<smt::FunctionId, FunctionDefinition> functions;
  std::vector<std::uint32_t> bases;  // that those functions' definitions rest on
  std::unordered_map<smt::FunctionId, BuiltSequence> built_sequences;
  Formulas counts;              // the constants that stand for `steps`
  Formulas closed_quantifiers;  // those of the program that stand under no binder
  Formulas reveals;  // each is in the domain of an opaque function, and says that it is revealed

  // Null, unless the term applies a function that has a definition.
  const FunctionDefinition* of(Formula term) const;
  // The body at these arguments, whatever the domain; no formula if the function applies itself.
  Formula unfolded(Formula application) const;
};

}  // namespace b17::goals
