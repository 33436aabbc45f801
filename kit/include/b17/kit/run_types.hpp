// The types of the values that enter and leave a run. A generic item is run, drawn for and
// evaluated with i64 for each of its type parameters, and a stream is passed as its stand-in.
#pragma once

#include <vector>

#include "b17/kit/outside.hpp"
#include "b17/module.hpp"

namespace b17 {

// A type for each of the item's type parameters.
inline std::vector<Type> run_instance(const Module& module, const Item& item) {
  return {item.is_generic() ? item.data.parameters.size() : 0, module.types().make(TypeKind::I64)};
}

// A type that the item mentions, at that instance.
inline Type run_type(const Module& module, const Item& item, Type type) {
  if (item.is_generic()) type = module.types().substitute(type, run_instance(module, item));
  return stand_in(module, type);
}

inline std::vector<Type> run_types(const Module& module, const Item& item,
                                   const std::vector<const Variable*>& variables) {
  std::vector<Type> types;
  types.reserve(variables.size());
  for (const Variable* each : variables) types.push_back(run_type(module, item, each->type));
  return types;
}

// What Trace::results holds after a def's run: its results, then its `&mut` parameters.
inline std::vector<const Variable*> outputs_of(const Item& item) {
  std::vector<const Variable*> outputs = item.results;
  for (const Variable* parameter : item.parameters) {
    if (parameter->holding == Holding::Lent) outputs.push_back(parameter);
  }
  return outputs;
}

}  // namespace b17
