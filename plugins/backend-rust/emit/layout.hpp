// How a module's types look in Rust: their names, boxes, parameters and traits.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"

namespace b17::backend_rust {

struct Enum {
  const DataType* data = nullptr;
  std::string name;
  std::vector<std::string> variants;
  std::vector<std::string> parameters;  // empty for one that no value holds
  bool is_option = false;               // the core library's, which is Rust's own `Option`
  bool is_runtime = true;               // given arguments that are
  bool is_copy = true;                  // likewise
  bool is_comparable = true;            // Rust compares and formats no tuple of over 12 parts

  std::vector<std::string> held_parameters() const;
};

class Layout {
 public:
  explicit Layout(const Module& module);

  const Enum& of(const DataType& data) const { return enums_.at(&data); }
  // Those that need a declaration, in source order.
  const std::vector<const Enum*>& declared() const { return declared_; }
  bool is_boxed(const DataType& owner, const DataField& field) const;
  bool has_boxes() const;

  std::string type(Type type) const;
  // The arguments of a data type that its values hold.
  std::vector<std::string> held_arguments(Type instance) const;
  // `Tree::Leaf`, or `Some`. `arguments` is empty or a turbofish.
  std::string variant(const DataType& data, std::size_t index,
                      std::string_view arguments = "") const;
  // Adds the sizes of the tuples in a type, outside the fields of data types.
  void add_tuple_sizes(Type type, std::set<std::size_t>& sizes) const;

 private:
  // The types directly inside this one that a value of it holds.
  std::vector<Type> held_parts(Type type) const;
  bool holds_outside_vectors(Type type, const DataType& data) const;
  void study(Enum& declaration);
  void study_field(Enum& declaration, Type type);

  std::unordered_map<const DataType*, Enum> enums_;
  std::vector<const Enum*> declared_;
  std::set<const DataType*> studied_;
  std::set<std::string> type_names_;
};

}  // namespace b17::backend_rust
