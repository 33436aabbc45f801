// The two namespaces of a module: one for data types, one for all other items and constructors.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"
#include "reporter.hpp"

namespace b17::checker {

struct Declared {
  const Item* item = nullptr;  // for a constructor, its data type; null for a def with no spec
  std::uint32_t constructor = 0;
  Term name;
  bool clashes = false;  // which declaration a use means is unknown, so uses go unchecked

  // `a lemma`, `a constructor`.
  std::string_view what() const;
  // Whether B17-2's library declares it. Any B17-1 module is a B17-2 one, so it may take the name.
  bool gives_way() const;
};

class Names {
 public:
  Names(Module& module, Reporter& reporter) : module_(module), reporter_(reporter) {}

  // Adds a tree's items to the module in source order, each spec with its def.
  std::vector<Item*> declare_items(const Tree& tree, Origin origin);

  const Declared* find_value(std::string_view name) const { return find(values_, name); }
  const Declared* find_type(std::string_view name) const { return find(types_, name); }
  // For suggestions, sorted. `Kind::Data` selects constructors.
  NameList values_of(Kind first, Kind second) const;
  NameList type_names() const;

  // Whether the module that holds `use` may name an item, and whether it may name the constructors
  // and fields of a data type. If not, they report it.
  bool can_see(const Item& item, Term use) const;
  bool can_open(const Item& data, Term use) const;

  // Reports that `name` is taken by `earlier`.
  void report_clash(Term name, const Declared& earlier) const;

 private:
  using Table = std::unordered_map<std::string_view, Declared>;
  static const Declared* find(const Table& table, std::string_view name);
  bool declare(Table& table, const Declared& declared) const;
  void declare_data(Item& item);
  void attach_defs(const Tree& tree, const std::vector<Item*>& items);
  void report_orphan(Term def);

  Module& module_;
  Reporter& reporter_;
  Table values_;
  Table types_;
};

}  // namespace b17::checker
