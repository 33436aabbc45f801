// From the tree that a parser gives to the one that every later stage reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "context.hpp"

namespace b17::checker {

// The spelling of a Variable or a NamedType that stands where an error has been reported.
inline constexpr std::string_view kReported = "?";

// What a method is called on.
struct Receiver {
  bool is_sequence = false;
  const Item* data = nullptr;  // its type's declaration, if it has one
};
// By where the method's name begins in the source.
using Receivers = std::unordered_map<std::uint32_t, Receiver>;

// Whether the meaning of some method in a written tree may depend on its receiver's type.
bool has_typed_methods(Context& context, const Tree& written);
// Whether it is `len`, `push` or the like.
bool is_built_in_function(std::string_view name);

// Gives a fresh tree of the same source, with no sugar, in which each name has become the form
// that it stands for. A tree that is already resolved is copied. Errors go to the context's
// reporter, and the tree is well shaped even then. Unknown names are left for the type checker.
// With null for `receivers`, a Method whose meaning depends on its receiver's type stays a Method.
std::shared_ptr<Tree> resolve(Context& context, const Tree& written, const Receivers* receivers);

}  // namespace b17::checker
