// What the emitter knows of one function's variables, and of the values that it has named.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "b17/ir.hpp"
#include "emit/layout.hpp"

namespace b17::backend_rust {

// What a variable is in Rust. Table: a shared reference to a string or a constant table, which has
// a vector's type but is no `Vec`.
enum class Storage : std::uint8_t { Value, Shared, Table, Mutable };

// The traits of ours that some function uses, and that the module's types then implement.
struct Needs {
  bool hash = false;
  bool vacant = false;
  bool vacant_parameters = false;  // of a type that holds a type parameter
};

class Locals {
 public:
  Locals(const Layout& layout, const ir::Function& function)
      : layout_(layout), function_(function) {}

  std::string name(const Variable& variable) const;
  // A lent parameter goes by the name of the variable that the body writes.
  std::string parameter_name(const Variable& parameter) const;
  Storage storage(const Variable& variable) const;
  void set_storage(const Variable& variable, Storage storage) { storages_[&variable] = storage; }
  // Whether it is a reference that may point into another variable of this function.
  bool may_alias(const Variable& variable) const;

  // `_box1`, then `_box2`.
  std::string fresh(std::string_view stem);
  // From now on the expression is written as this variable.
  void set_name(const ir::Expr& expr, std::string name) { names_[&expr] = std::move(name); }
  void forget(const ir::Expr& expr) { names_.erase(&expr); }
  const std::string* name_of(const ir::Expr& expr) const;
  // From now on the push is written as an assignment to this element, which is already there.
  void set_slot(const ir::Push& push, std::string element) { slots_[&push] = std::move(element); }
  const std::string* slot_of(const ir::Push& push) const;

 private:
  const Layout& layout_;
  const ir::Function& function_;
  std::unordered_map<const Variable*, Storage> storages_;
  std::unordered_map<const ir::Expr*, std::string> names_;
  std::unordered_map<const ir::Push*, std::string> slots_;
  std::size_t fresh_count_ = 0;
};

}  // namespace b17::backend_rust
