// Checks a tree against the grammar, and marks each node with its kind.
#pragma once

#include "b17/terms.hpp"
#include "grammar/grammar.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

// A node that doesn't fit is reported and left alone; its siblings are still marked.
void check_grammar(Tree& tree, Sort root, Mistakes& mistakes);

}  // namespace b17::parser
