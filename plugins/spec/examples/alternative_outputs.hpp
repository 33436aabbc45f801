// Holding other outputs than the one at hand against a spec.
#pragma once

#include "examples/examples.hpp"

namespace b17::spec {

// A few that it allows too, small ones first, from among the output's neighbours, the likely
// outputs and the hints.
json::array other_answers(Subject& subject, const Values& input, const Values& output,
                          const Rows& hints);

// Sets `forbidden` to a few neighbours of the output, with the clauses that each breaks; and
// `undecided` to a few on which the interpreter can't tell, if there are any.
void add_forbidden(Subject& subject, const Values& input, const Values& output,
                   json::object& entry);

}  // namespace b17::spec
