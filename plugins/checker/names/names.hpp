// The names of items and constructors, as one module sees them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "library.hpp"
#include "names/namespaces.hpp"
#include "reporter.hpp"

namespace b17::checker {

class Names {
 public:
  Names(Module& module, Reporter& reporter, Namespaces& all, const Library& library)
      : module_(module), reporter_(reporter), all_(all), library_(library) {}

  // ---- names.cpp ----

  // Adds the tree's items to the module in source order, each spec with its def.
  std::vector<Item*> declare_items(const Tree& tree, Origin origin);
  // Lets the modules that come later use this one.
  void publish(const Tree& tree, Origin origin);

  // These take a plain name or a qualified one, and find private items too.
  const Declared* find_value(std::string_view name) const { return find(Sort::Value, name); }
  const Declared* find_type(std::string_view name) const { return find(Sort::Type, name); }
  // For suggestions, sorted. `Kind::Data` selects constructors.
  NameList values_of(Kind first, Kind second) const;
  NameList type_names() const;
  // The data types of other modules whose fields this one may name.
  std::vector<const Item*> open_types() const;

  // Whether the module that holds `use` may name an item, and whether it may name the constructors
  // and fields of a data type. If not, they report it.
  bool can_see(const Declared& declared, Term use) const;
  bool can_open(const Item& data, Term use) const;
  // Likewise, whether it may unfold an opaque function.
  bool can_reveal(const Item& function, Term use) const;

  // Reports that `name` is taken by `earlier`.
  void report_clash(Term name, const Declared& earlier) const;

  // ---- imports.cpp ----

  // Starts on a module, by reading its `use` lines.
  void enter(const Tree& written, Origin origin);
  // Whether a `use` has made this a qualifier, even one that has been reported.
  bool is_imported(std::string_view qualifier) const;
  // `map.new` for `map.Map.new`, and nothing for any other kind of name.
  std::string without_type(std::string_view name) const;
  // How this module writes a name that `item` or its module declares.
  std::string spelling_of(const Item& item, std::string_view name) const;

  // Whether what `x.name()` means may depend on the type of `x`.
  bool may_be_foreign(std::string_view name) const { return all_.methods.contains(name); }
  // The function of this name in the module that declares a type, if that is another module.
  const Declared* method_of(const Item& data, std::string_view name) const;
  // The one function of this name, among the used modules, that is not for its module's own type.
  const Declared* extension(std::string_view name) const;

  // ---- unknown_names.cpp ----

  // Whether it would be a qualifier, given the right `use`.
  bool could_be_imported(std::string_view qualifier) const;
  // Whether a module that this one uses has a public type of this name.
  bool is_in_used_module(std::string_view type) const;
  // For a name that `find` lacks. If modules explain that, this reports it and gives true.
  bool explain_unknown(Sort sort, Term name, bool is_method = false) const;
  // Reports a method that neither this module nor that of the receiver's type has.
  void report_unknown_method(Term name, const Item& data) const;
  void report_missing_use(Term at, std::string_view qualifier) const;
  // Reports a name that needs the qualifier of the module of `item`.
  void report_unqualified(Term name, const Item& item) const;

 private:
  using Table = Namespace::Table;
  struct Import {
    std::string path;
    const Namespace* names = nullptr;  // null if there is no such module
    Term use;
  };

  const Declared* find(Sort sort, std::string_view name) const;
  bool declare(Sort sort, const Declared& declared);
  void declare_data(Item& item);
  void attach_defs(const Tree& tree, const std::vector<Item*>& items);
  void report_orphan(Term def);
  std::vector<const Namespace*> unqualified() const;

  const Namespace* namespace_of(std::string_view qualifier) const;
  void add_import(Term use);
  void report_unknown_module(Term use) const;
  void report_unknown_member(Sort sort, Term name, std::string_view module,
                             const Namespace& names) const;
  bool explain_plain_name(Sort sort, Term name, bool is_method) const;
  const std::vector<std::string>& available_paths() const;
  std::string path_for(std::string_view qualifier) const;
  void suggest_use(Diagnostic& diagnostic, const std::string& path) const;

  Module& module_;
  Reporter& reporter_;
  Namespaces& all_;
  const Library& library_;

  const Tree* written_ = nullptr;
  bool is_flat_ = false;  // it declares its names in `all_.flat`
  bool has_last_resort_ = false;
  Namespace own_;
  std::map<std::string, Import, std::less<>> imports_;  // by qualifier
  mutable std::set<std::string, std::less<>> missed_;   // the qualifiers that have been reported
  mutable std::vector<std::string> available_;
};

}  // namespace b17::checker
