// Writing types and values into a probe (b17/probes.hpp) that is a lemma.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/module.hpp"
#include "b17/value.hpp"

namespace b17 {

// A lemma can't take a slice, but a vector has the same values.
inline std::string lemma_type(Type type) {
  return type.kind() == TypeKind::Slice ? "(vec " + print(type.element()) + ")" : print(type);
}

// Where a data value's constructor stands in its declaration.
inline std::size_t constructor_index(Type type, const Value& value) {
  std::size_t index = 0;
  while (type.data().constructors.at(index).name != value.constructor()) ++index;
  return index;
}

// A set, a multiset or a map stands as the sequence of its members or pairs.
inline Type part_type(const Module& module, Type type, const Value& value, std::size_t index) {
  if (type.kind() == TypeKind::Map) return module.types().make(TypeKind::Tuple, type.arguments());
  if (type.kind() == TypeKind::Tuple) return type.arguments()[index];
  if (type.kind() != TypeKind::Data) return type.element();
  return module.types().field_type(type, constructor_index(type, value), index);
}

// As `print(value)`, but with the literals of sets, multisets and maps. It recurses.
inline std::string print_as(const Module& module, Type type, const Value& value) {
  if (type.is_scalar()) return print(value);
  const bool is_map = type.kind() == TypeKind::Map;
  std::string parts;
  for (std::size_t at = 0; at < value.parts().size(); ++at) {
    std::string part = print_as(module, part_type(module, type, value, at), value.parts()[at]);
    if (is_map) part.erase(1, sizeof "tuple");
    parts += " " + part;
  }
  if (is_map) return "(map-lit" + parts + ")";
  if (type.kind() == TypeKind::Iset) return "(iset-lit" + parts + ")";
  if (type.kind() == TypeKind::Multiset) return "(multiset (seq-lit" + parts + "))";
  if (type.kind() == TypeKind::Tuple) return "(tuple" + parts + ")";
  return "(" + (type.is_sequence() ? "seq-lit" : value.constructor()) + parts + ")";
}

// Adds clauses which say that the expression `path` is this very value; false if they would be too
// many. They are equations on its parts, since ghost code has no literal for a vector.
inline bool pin_value(const Module& module, const std::string& path, Type type, const Value& value,
                      std::vector<std::string>& clauses) {
  constexpr std::size_t kMostClauses = 400;
  if (clauses.size() + value.parts().size() > kMostClauses) return false;
  const bool is_flat = type.is_sequence() && type.element().is_scalar();
  const bool has_paths =
      type.is_sequence() || is_one_of(type.kind(), TypeKind::Tuple, TypeKind::Data);
  // Only the literal tells a solver about a sequence's multiset and members.
  if (is_flat || !has_paths) {
    clauses.push_back("(== " + path + " " + print_as(module, type, value) + ")");
  }
  if (!has_paths) return true;
  if (type.is_sequence()) {
    clauses.push_back("(== (len " + path + ") " + std::to_string(value.parts().size()) + ")");
  }
  const bool is_data = type.kind() == TypeKind::Data;
  if (is_data) clauses.push_back("(is " + value.constructor() + " " + path + ")");
  for (std::size_t at = 0; at < value.parts().size(); ++at) {
    std::string inner = is_data ? "(field " : type.is_sequence() ? "(idx " : "(get ";
    inner.append(path).append(" ");
    if (is_data) inner += type.data().constructors[constructor_index(type, value)].fields[at].name;
    inner += is_data ? ")" : std::to_string(at) + ")";
    if (!pin_value(module, inner, part_type(module, type, value, at), value.parts()[at], clauses)) {
      return false;
    }
  }
  return true;
}

}  // namespace b17
