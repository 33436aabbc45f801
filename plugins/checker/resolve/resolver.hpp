// From the tree that a parser gives to the one that every later stage reads.
#pragma once

#include <memory>
#include <string_view>

#include "context.hpp"

namespace b17::checker {

// The spelling of a Variable or a NamedType that stands where an error has been reported.
inline constexpr std::string_view kReported = "?";

// Gives a fresh tree of the same source, with no sugar, in which each name has become the form
// that it stands for. A tree that is already resolved is copied. Errors go to the context's
// reporter, and the tree is well shaped even then. Unknown names are left for the type checker.
std::shared_ptr<Tree> resolve(Context& context, const Tree& written);

// Reports each `extern` item. `resolve` does this too, so it is for a tree that is not resolved.
void refuse_extern(Context& context, const Tree& written);

}  // namespace b17::checker
