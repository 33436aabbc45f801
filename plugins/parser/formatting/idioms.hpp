// Copies of a module in the forms that an author of each spelling would choose. The hashes stay.
#pragma once

#include <unordered_set>

#include "b17/kit/term_builder.hpp"

namespace b17::parser {

using ItemSet = std::unordered_set<const Item*>;

// A variable has no written type where its value shows it, except in the items that are `typed`.
build::Node as_infix_author(const Module& module, const ItemSet& typed);
// With B17-1's forms where it has them: every type is written, and a call's results are bound.
build::Node in_frozen_forms(const Module& module);
// A branch or an arm of one statement is no block.
build::Node without_idle_blocks(Term term);

// A spec that its def follows directly reads as a `fn`, whose bound may be inferred. So where steps
// are counted, each pair that was written apart and has no `cost` gets its def first.
build::Node with_specs_apart(const Module& module, const build::Node& resolved);

}  // namespace b17::parser
