// The JSON forms of the kernel's data.
#pragma once

#include "b17/diagnostics.hpp"
#include "b17/support/json.hpp"

namespace b17 {

struct Report;

// A boolean, an integer, an array (`{len, prefix}` past 8 elements) or a term string.
json::value counterexample_json(const Value& value);

json::object to_json(const Edit& edit);
json::object to_json(const Diagnostic& diagnostic);
json::array to_json(const Diagnostics& diagnostics);
json::object to_json(const Report& report);

// A whole SARIF 2.1.0 log.
json::object to_sarif(const Diagnostics& diagnostics);

}  // namespace b17
