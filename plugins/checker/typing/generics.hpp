// What generic items ask of their type arguments.
#pragma once

#include <functional>
#include <string>

#include "context.hpp"

namespace b17::checker {

// Reports at `at` unless `type` meets `bound`. `asker` names what needs it.
bool check_bound(Context& context, Term at, Type type, Bound bound,
                 const std::function<std::string()>& asker);

// These record what an item does with the type parameters in a type: it puts some in vectors, or it
// quantifies over them all.
void note_demands(Context& context, Type type);
void note_binder(Context& context, Type type);

}  // namespace b17::checker
