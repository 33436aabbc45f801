// Asking about a module by way of a changed copy. A probe is an item that is added to ask with.
#pragma once

#include <string>

#include "b17/kit/term_builder.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17 {

// Checks a built module in the original's place: with its file name, subset and used modules.
// Positions are those of the canonical text.
Checked check_built(Pipeline& pipeline, const Module& original, const build::Node& module);
// Checks a copy with a substitution. What is copied keeps its position in the author's file.
Checked check_substituted(Pipeline& pipeline, const Module& original,
                          const build::Substitution& substitute);

// A name that occurs nowhere in the module, and neither does any name that starts with it.
std::string probe_name(const Module& module);
// Checks the module with these items added last.
Checked check_with_items(Pipeline& pipeline, const Module& module, const build::Nodes& items);

// Adds clauses which say that the expression `subject` is this very value; false if they would be
// too many. They are equations on its parts, since ghost code has no literal for a vector.
bool pin_value(const Module& module, const build::Node& subject, Type type, const Value& value,
               build::Nodes& clauses);

}  // namespace b17
