// Tokens to a tree whose nodes are only Word, String and List, for the grammar to mark.
#pragma once

#include <cstdint>

#include "b17/terms.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

enum class Shape : std::uint8_t {
  Whole,       // one S-expression, the tree's root
  Empty,       // no token at all
  Unclosed,    // `Reading::at` is the innermost list that is still open
  Overclosed,  // `Reading::at` closes nothing
  Several,     // `Reading::at` follows the first S-expression
  Failed,      // already reported
};

struct Reading {
  Shape shape = Shape::Whole;
  Span at;
};

// Fills an empty tree from its source.
Reading read(Tree& tree, Mistakes& mistakes);

}  // namespace b17::parser
