// The text that a B17-2 hash digests: an item without what its two spellings may write differently.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker {

// What stands for an item in the normal forms of others. One that has no key stands as its name.
using ItemKeys = std::unordered_map<const Item*, std::string>;

class NormalForms {
 public:
  NormalForms(const Module& module, const ItemKeys& keys) : module_(module), keys_(keys) {}

  std::string spec(const Item& item);
  // Of a spec that has a def, or of a lemma.
  std::string impl(const Item& item);

 private:
  void start(const Item& item);
  void open(std::string_view head);
  void word(std::string_view text);
  void close() { text_ += ')'; }

  void add_marks(const Item& item);
  void add_constructors(const Item& item);
  void add_clause(std::string_view head, const std::vector<Term>& terms);
  void add_item(const Item& item);
  void add_variable(const Variable& variable);
  void add_declared(const Variable& variable);
  void add_type(Type type);

  void add(Term term);
  void add_atom(Term atom);
  void add_form(std::string_view head, const std::vector<Term>& parts);
  void add_children(Term term);
  void add_operands(Term term, Kind associative);
  void add_implication(Term term);
  void add_call(Term call);
  void add_let(Term let);
  void add_group(Term statement);

  const Module& module_;
  const ItemKeys& keys_;
  const Item* item_ = nullptr;
  std::unordered_map<const Variable*, std::size_t> variables_;
  std::unordered_map<Type, std::size_t> types_;
  std::string text_;
};

}  // namespace b17::checker
