// The axioms that define an array-valued function entry by entry, such as a union's. Z3 can take
// each as a lambda instead, and then proves some goals at once on which the axiom runs away.
#pragma once

#include <span>
#include <vector>

#include "b17/query.hpp"

namespace b17::smt_z3 {

// The assumption `axiom` says that, for all parameters and keys, function(parameters)[key] = entry.
struct ArrayDefinition {
  smt::Expr axiom{};
  smt::FunctionId function{};
  std::span<const smt::Expr> parameters;
  smt::Expr key{};
  smt::Expr entry{};
};

// None before Z3 5, whose lambdas have not been tried with this encoding.
std::vector<ArrayDefinition> array_definitions(const smt::Query& query);

}  // namespace b17::smt_z3
