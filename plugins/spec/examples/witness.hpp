// A spec by example: on three small inputs, what it allows and what it forbids.
#pragma once

#include "subject.hpp"

namespace b17::spec {

// An entry for each input. Many more are tried, and one that shows a flaw is among those given.
// It is empty if the `requires` can be neither met nor proved unsatisfiable.
json::array witness(Subject& subject);
bool has_witness_finding(const json::value& entry);

}  // namespace b17::spec
