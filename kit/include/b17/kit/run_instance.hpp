// Copies of a generic item's terms for a probe that has no type parameters.
#pragma once

#include "b17/kit/run_types.hpp"
#include "b17/kit/term_builder.hpp"

namespace b17 {

// Puts the type at which the item runs for each type parameter that a term names.
inline build::Substitution at_run_instance(const Module& module, const Item& item) {
  return [&](Term term) -> build::Node {
    const Type type = term.kind() == Kind::NamedType ? module.type_of(term) : Type();
    if (!type || type.kind() != TypeKind::Parameter) return {};
    return build::type(run_type(module, item, type));
  };
}

}  // namespace b17
