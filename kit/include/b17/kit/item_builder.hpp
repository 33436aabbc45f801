// For building an item that stands in for another, with its borrows and its type parameters.
#pragma once

#include "b17/kit/term_builder.hpp"

namespace b17::build {

// A Binding that declares the parameter as its item does, `&` or `&mut` included.
Node parameter(const Variable& variable);
// The variable of that name as an argument for the parameter.
Node argument(const Variable& parameter);
// A spec, a lemma or a ghost-fn that was built with no type parameters, with those of `model`.
Node with_generics_of(const Item& model, const Node& item);

}  // namespace b17::build
