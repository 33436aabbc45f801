// The kinds of guess. Each has a file of its own.
#pragma once

#include <optional>
#include <vector>

#include "guesses/loop_changes.hpp"
#include "nodes.hpp"

namespace b17::lower {

// For each integer and length that the loop changes: its order against 0, its first value and the
// terms that the loop compares it with, and how far it can get in so many passes.
GhostTerms guess_bounds(const LoopChanges& changes);
// The lengths and fields that the loop leaves as they were.
GhostTerms guess_frames(LoopChanges& changes);
// That the count never falls, and in a `for` loop what so many passes add to it.
GhostTerms guess_steps(LoopChanges& changes, const Variable& steps);

// Both give at least one, the likeliest first.
GhostTerms guess_loop_measures(const LoopChanges& changes);
GhostTerms guess_function_measures(const Module& module, const ir::Function& function);

// The one measure of a member of a larger group, whose parameters have these sizes.
GhostTerm guess_group_measure(const GhostTermBuilder& terms, const ir::Function& function,
                              const GhostTerms& sizes);
// What is left to read in a lent record of a sequence and a position, as a parser's state is.
std::optional<GhostTerm> unread_in_cursor(const GhostTermBuilder& terms,
                                          const ir::Function& function);
// The item's calls of the members of its own group.
std::vector<Term> recursive_calls(const Module& module, const Item& item);

}  // namespace b17::lower
