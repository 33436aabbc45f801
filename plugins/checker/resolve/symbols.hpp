// What the resolver knows of names: the items that a module sees, and the variables in scope.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "names/names.hpp"

namespace b17::checker::resolving {

// As much of a value's type as is written somewhere. It tells the built-in `push` of a vector from
// a module's own `push`, and decides nothing else.
struct Outline {
  bool is_sequence = false;
  Term element;  // a sequence's, if its type is written

  static Outline of(Term written_type);
};

struct Local {
  bool is_ghost = false;
  Outline outline;
};

class Symbols {
 public:
  Symbols(const Names& earlier, const Tree& own);

  // The declaration of a function of any kind, or a Constructor. A module's own hides any other.
  Term value(std::string_view name) const;
  bool is_constructor(std::string_view name) const;
  bool is_constant(std::string_view name) const;
  bool is_own(std::string_view name) const { return values_.contains(name); }
  bool is_type(std::string_view name) const;
  bool is_own_type(std::string_view name) const { return types_.contains(name); }
  bool is_field(std::string_view name) const { return fields_.contains(name); }
  // Whether its value is that of another B17-2 module, found with no qualifier.
  bool is_last_resort(std::string_view name) const;
  Outline outline(Term expression) const;

  // The variables that are declared while one lives end with it.
  class Scope {
   public:
    explicit Scope(Symbols& symbols) : symbols_(symbols), size_(symbols.declared_.size()) {}
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Symbols& symbols_;
    std::size_t size_;
  };

  void declare(std::string_view name, const Local& local);
  const Local* variable(std::string_view name) const;

  // Forgets the last item's type parameters and fresh names.
  void enter_item(Terms type_parameters);
  // A name that the source doesn't have.
  std::string fresh(std::string_view stem);

 private:
  void add_fields(Term data);

  const Names& earlier_;
  std::unordered_map<std::string_view, Term> values_;
  std::unordered_set<std::string_view> types_;
  std::unordered_map<std::string_view, Outline> fields_;
  std::unordered_set<std::string_view> underscored_;
  std::unordered_set<std::string_view> type_parameters_;
  std::unordered_map<std::string_view, std::vector<Local>> variables_;
  std::vector<std::string_view> declared_;
  std::size_t fresh_count_ = 0;
};

// Whether a declaration is a `spec` or a `fn`.
inline bool is_spec(Term declaration) {
  return declaration && is_one_of(declaration.kind(), Kind::Spec, Kind::FnItem);
}
// The written type of a function's first parameter, if it has one.
Term receiver_type(Term declaration);

}  // namespace b17::checker::resolving
