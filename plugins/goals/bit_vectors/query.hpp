// A goal with bit operations, restated for a bit-vector solver.
//
// Every step keeps each model of the original query, so a proof of the result proves the original:
//   grounding.hpp    gives up the quantifiers for some of their instances;
//   translation.hpp  turns integers into bit-vectors that can't overflow, and every other term into
//                    a variable;
//   query.cpp        drops the facts that are too far from the claim to afford.
#pragma once

#include <optional>

#include "b17/goals.hpp"

namespace b17::goals {

// Nothing if the request reaches no bit operation.
std::optional<smt::Query> make_bit_vector_query(const GoalSet& goals, const QueryRequest& request);

}  // namespace b17::goals
