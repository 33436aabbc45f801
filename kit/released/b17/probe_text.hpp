// Types and values as text, as version 0.1 released them. New code uses b17/kit/term_builder.hpp.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/kit/typed_values.hpp"
#include "b17/kit/variants.hpp"

namespace b17 {

inline std::string lemma_type(Type type) { return print(build::owned_type(type)); }

inline std::string print_as(const Module& module, Type type, const Value& value) {
  return print(build::literal(module, type, value));
}

inline bool pin_value(const Module& module, const std::string& path, Type type, const Value& value,
                      std::vector<std::string>& clauses) {
  // The earlier clauses only count toward the limit, and the path is only printed.
  build::Nodes nodes(clauses.size());
  const bool fits = pin_value(module, build::variable(path), type, value, nodes);
  while (clauses.size() < nodes.size()) clauses.push_back(print(nodes[clauses.size()]));
  return fits;
}

}  // namespace b17
