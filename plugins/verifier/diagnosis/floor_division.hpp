// Python's `n // 2` is `n` and a comment here. A clause needs no `;`, so it still parses, and the
// contract then says something other than what its author and its signer read.
#pragma once

#include "b17/diagnostics.hpp"
#include "b17/module.hpp"

namespace b17::verifier {

// A warning for each comment in the item's contract or definition that reads as a divisor.
Diagnostics comments_like_divisors(const Module& module, const Item& item);

}  // namespace b17::verifier
