// The types of a value's parts. As a value, a set, a multiset or a map is the sequence of its
// members or pairs.
#pragma once

#include <cstddef>

#include "b17/module.hpp"
#include "b17/value.hpp"

namespace b17 {

// Where a data value's constructor stands in its declaration.
std::size_t constructor_index(Type type, const Value& value);
// Of a collection's members. A map's are tuples of a key and a value.
Type member_type(const Module& module, Type collection);
// Of `value.parts()[index]`.
Type part_type(const Module& module, Type type, const Value& value, std::size_t index);

}  // namespace b17
