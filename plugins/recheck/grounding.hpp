// From a query and a proof that nobody trusts to a problem with no quantifier.
#pragma once

#include "b17/query.hpp"
#include "b17/support/json.hpp"

namespace b17::recheck {

// See Rechecker::ground.
smt::Query ground_problem(smt::Query query, const json::value& proof);

}  // namespace b17::recheck
