// Changes to a source that add built terms to it, in its own spelling. The terms that say where
// are those of a checked module's tree. `build::splice_for` replaces a term, and `edit_for_splice`
// turns any of these into an edit.
#pragma once

#include "b17/kit/term_builder.hpp"

namespace b17 {

// Gives a loop or an item one more Invariant, Decreases, Requires, Ensures, Panics or Effects. Its
// conditions or effects come after those that are there.
Splice add_clause(Term owner, const build::Node& clause);
Splice add_before(Term statement, const build::Nodes& statements);
// At the end of a Body, a Block, a loop or a `by` block.
Splice add_last(Term holder, const build::Nodes& statements);
// After the module's last item.
Splice add_items(const Tree& tree, const build::Nodes& items);

}  // namespace b17
