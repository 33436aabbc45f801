// The terms of the query that is being restated.
#pragma once

#include <cstdint>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "b17/goals.hpp"
#include "theory/terms.hpp"

namespace b17::goals::bit_vectors {

// By the query's own numbering.
using IntegerFunctions = std::unordered_map<smt::FunctionId, IntegerFunction>;

// Null unless the term applies one of them.
const IntegerFunction* integer_function(const IntegerFunctions& functions, Formula term);

// Terms with the same head are equal if their operands are.
using Head = std::tuple<smt::Op, std::uint32_t, std::uint32_t, smt::SortId, smt::SortId>;
Head head_of(Formula term);

inline bool is_scalar(Formula term) {
  return term.sort() == smt::kBool || term.sort() == smt::kInt;
}
// Whether its head is neither logic nor arithmetic.
inline bool is_application(Formula term) {
  using enum smt::Op;
  return is_one_of(term.op(), Apply, Select, Store, Construct, Test, Project);
}

}  // namespace b17::goals::bit_vectors
