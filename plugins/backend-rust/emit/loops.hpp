// The head of a loop, and what goes ahead of it.
#pragma once

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// Leaves the body's braces open. In a proved function it first hands Rust the lengths that the
// proofs imply, and gives the accesses and pushes that gain by them their names in `locals`.
void open_loop(Lines& out, const Context& context, Term origin, const ir::Loop& loop);

// Asserts what a proved function's `requires` says of lengths, so that Rust tests it only once.
void assert_lengths(Lines& out, const Context& context);

}  // namespace b17::backend_rust
