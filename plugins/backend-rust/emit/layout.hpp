// How a module's types and items look in Rust: their names, boxes, parameters and traits.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "b17/module.hpp"

namespace b17::backend_rust {

// Rust compares and formats no wider tuple. In B17-2 a wider one is a struct of ours.
inline constexpr std::size_t kWidestTuple = 12;
std::string wide_tuple_name(std::size_t size);

// The data types that a value of this type may be or hold, at any depth.
std::set<const DataType*> data_within(Type type);
// Of a spec or a pure fn.
std::vector<Type> result_types(const Item& item);

struct Enum {
  const Item* item = nullptr;
  const DataType* data = nullptr;
  std::string name;
  std::vector<std::string> variants;
  std::vector<std::string> parameters;  // empty for one that no value holds
  bool is_standard = false;             // the core library's, so Rust's own `Option` or `Result`
  bool is_struct = false;
  bool is_exported = true;  // it is public, or something public mentions it
  bool is_runtime = true;   // given arguments that are
  bool is_copy = true;      // likewise
  bool is_comparable = true;
  bool is_sealed = false;     // an opaque struct, whose fields only its own crate can see
  bool holds_handle = false;  // so it can't be cloned, compared, hashed or shown

  std::vector<std::string> held_parameters() const;
};

class Layout {
 public:
  explicit Layout(const Module& module);

  const Module& module() const { return module_; }
  // The Rust of B17-0 and B17-1 stays as it was released.
  bool is_frozen() const { return module_.subset() != Subset::Two; }

  // All that is emitted, in source order.
  const std::vector<const Item*>& items() const { return items_; }

  const Enum& of(const DataType& data) const { return enums_.at(&data); }
  // Those that need a declaration, in source order.
  const std::vector<const Enum*>& declared() const { return declared_; }
  bool is_boxed(const DataType& owner, const DataField& field) const;
  bool has_boxes() const { return has_boxes_; }
  bool is_copy(Type type) const;
  bool holds_sealed(Type type) const;

  // Of a function or a constant.
  const std::string& name(const Item& item) const { return item_names_.at(&item); }
  // The names of a function's type parameters.
  std::vector<std::string> of_function(const Item& item) const {
    return item.is_generic() ? of(item.data).parameters : std::vector<std::string>();
  }
  bool is_item_name(const std::string& name) const { return value_names_.contains(name); }

  // A slice's is that of a reference to it.
  std::string type(Type type) const;
  // A tuple's value or pattern, and its type. Either may be a function's results.
  std::string tuple(const std::vector<std::string>& parts) const;
  std::string tuple_type(const std::vector<std::string>& parts) const;
  // The sizes of the wide tuples that have been written so far.
  const std::set<std::size_t>& wide_tuples() const { return wide_tuples_; }
  // The types directly inside this one that a value of it holds.
  std::vector<Type> held_parts(Type type) const;
  std::vector<std::string> held_arguments(Type instance) const;
  // `Tree::Leaf`, `Point` or `Some`. `arguments` is empty or a turbofish.
  std::string variant(const DataType& data, std::size_t index,
                      std::string_view arguments = "") const;
  // Adds the type parameters whose values a value of this type holds.
  void add_held_parameters(Type type, std::unordered_set<Type>& found) const;
  // Of the tuples in these functions' parameters and results, and in the declared types.
  std::set<std::size_t> tuple_sizes(const std::vector<const Item*>& functions) const;

 private:
  void add_tuple_sizes(Type type, std::set<std::size_t>& sizes) const;
  void name_data(const Item& item);
  void name_function(const Item& item);
  bool in_one_group(const DataType& left, const DataType& right) const;
  bool holds_outside_vectors(Type type, const DataType& data) const;
  void study(const Item& item);
  void study_field(Enum& declaration, Type type);
  void export_types();

  const Module& module_;
  std::vector<const Item*> items_;
  std::unordered_map<const DataType*, Enum> enums_;  // and the type parameters of functions
  std::vector<const Enum*> declared_;
  std::set<const DataType*> studied_;
  std::set<std::string> type_names_;
  std::set<std::string> value_names_;
  std::unordered_map<const Item*, std::string> item_names_;
  bool has_boxes_ = false;
  mutable std::unordered_map<Type, bool> copies_;
  mutable std::set<std::size_t> wide_tuples_;
};

}  // namespace b17::backend_rust
