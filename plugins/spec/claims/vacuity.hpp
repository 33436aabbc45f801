// Whether a contract can be met at all, and whether each of its promises says anything.
#pragma once

#include "subject.hpp"

namespace b17::spec {

// `{item, requires, ensures, shortcuts}`.
json::object vacuity(Subject& subject);
bool has_vacuity_finding(const json::object& report);

}  // namespace b17::spec
