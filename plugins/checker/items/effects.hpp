// What runtime code does besides giving values. `check_effects` is in passes.hpp.
#pragma once

#include <cstddef>
#include <vector>

#include "context.hpp"

namespace b17::checker {

// Whether a field mentions a type of its owner's recursive group, other than inside a vector.
bool is_boxed(const Item& data, std::size_t constructor, std::size_t field);

// Whether it has a body that is runtime code.
inline bool runs(const Item& item) {
  return item.body && (item.kind == Kind::Spec || item.is_pure);
}

bool has_inferred_effects(const Item& item);
// Gives each such item the least effects that cover its body.
void infer_effects(Context& context, const std::vector<Item*>& functions);

}  // namespace b17::checker
