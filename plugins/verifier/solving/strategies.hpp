// What the verifier adds to a strategy of the goal generator.
#pragma once

#include <cstdint>

#include "b17/stages/proving.hpp"

namespace b17::verifier {

// What the frozen subsets prove, and at what cost, stays as it was.
bool suits(Strategy strategy, const Item& item);

// Under Strategy::Algebraic a claim gets only the definitions that it names itself, and one
// that only divides numbers and lengths gets no quantified fact. The rest often feed a search in
// vain.
smt::Query query_under(Strategy strategy, const GoalSet& goals, QueryRequest request);

// Whether the count of steps is among its facts.
bool knows_steps(const GoalSet& goals, const Goal& goal);

// What a solver spends on merely reading a claim about cost, whose lemmas can be long. It is added
// to any reduced budget. 0 for a goal that knows nothing of steps.
std::uint64_t reading_allowance(const GoalSet& goals, const Goal& goal, std::uint32_t rung = 0);

}  // namespace b17::verifier
