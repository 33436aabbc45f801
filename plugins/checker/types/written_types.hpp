// From a type as it is written to a Type, which is Invalid once it has been reported.
#pragma once

#include <cstdint>

#include "context.hpp"

namespace b17::checker {

// Where a type is written, which decides what it may be.
enum class TypeUse : std::uint8_t {
  SpecParameter,  // a runtime type or a slice
  Runtime,
  Ghost,   // anything but a slice
  Binder,  // an exact type
};

// `generic` has the type parameters that are in sight, if any are.
Type resolve_type(Context& context, Term written, TypeUse use, const DataType* generic = nullptr);

// A field's type takes two steps, as its parts can be judged only once every data type is known.
Type resolve_field_type(Context& context, Term written, const DataType& owner);
bool field_type_is_well_formed(Context& context, Term written, const DataType& owner);

// Reports at `at` if `type` puts a ghost type in a vector.
bool holds_no_ghost_in_vector(Context& context, Term at, Type type);
// Reports at `at` unless B17-0 allows `element` in a collection.
bool is_flat_element(Context& context, Term at, Type element);

}  // namespace b17::checker
