// A checked module: its trees, with every name resolved and every expression typed.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/terms.hpp"
#include "b17/types.hpp"

namespace b17 {

// How a variable has its value: a parameter may be a borrow, and so may a part that moves, where a
// `match` or a `for` reads it in place.
enum class Holding : std::uint8_t { Owned, Borrowed, Lent };

struct Variable {
  enum class Role : std::uint8_t { Parameter, Result, Local, Pattern, Binder };

  std::string_view name;
  Term declaration;  // its Name
  Type type;
  Role role = Role::Local;
  bool ghost = false;
  bool is_mutable = false;
  std::uint32_t slot = 0;  // its index in Item::variables
  // It can be named in the children of `scope` from `scope_start` on. A parameter has no scope
  // term, since all of its spec and its def can name it.
  std::uint32_t scope_start = 0;
  Term scope;
  Holding holding = Holding::Owned;  // in B17-2; Lent is `&mut`. A Slice is never owned

  // Whether it can be named at a node of its item.
  bool is_visible_at(Term term) const;
};

struct Effects {
  bool alloc = false;
  bool panic = false;
  bool io = false;
  bool diverge = false;
};

// The standard library counts as Core: it is proved before it is installed.
enum class Origin : std::uint8_t { Core, Used, Own };

// A spec together with its def, a lemma, a data type, or a function that is one expression: a
// ghost-fn, a pure fn or a constant.
struct Item {
  Kind kind = Kind::Spec;  // Spec, GhostFn, Lemma or Data
  Origin origin = Origin::Own;
  // Unique among functions, or among data types. That of a used B17-2 module's item starts with the
  // module's path, as in `std.map.insert`.
  std::string_view name;
  Term declaration;
  Term def;  // a spec's Def, if it has one

  std::vector<std::unique_ptr<Variable>> variables;  // every one that it binds, parameters first
  std::vector<const Variable*> parameters;
  std::vector<const Variable*> results;
  Type result_type;                  // a ghost-fn's
  std::vector<Term> preconditions;   // the expressions under `requires`
  std::vector<Term> postconditions;  // the expressions under `ensures`
  Term measure;                      // the expression under `decreases`, if any
  Term body;                         // the Body, if any
  Effects effects;
  bool recursive = false;
  DataType data;  // a Data item's. Of a generic item, only its name and its type parameters

  // Other items named directly, in order of first mention: by the part that the spec hash covers,
  // and by the part that the impl hash covers.
  std::vector<const Item*> spec_mentions;
  std::vector<const Item*> impl_mentions;

  std::string spec_hash;  // `spec0:…`, or in B17-2 `spec2:…`
  std::string impl_hash;  // `impl0:…` or `impl2:…`, or empty

  // The items that both reach it and are reached by it, itself included, if it is recursive.
  std::vector<const Item*> group;

  // The rest is for B17-2.
  std::vector<Term> promises;  // the expressions under its def's own `ensures`
  Term panic_condition;        // the expression under `panics`, if any
  bool is_public = true;
  bool is_opaque = false;
  bool is_pure = false;             // a GhostFn that also runs, and whose body is runtime code
  bool is_constant = false;         // a pure one that was declared `const`
  std::optional<Integer> constant;  // an integer constant's value, if it is plain arithmetic
  bool is_extern = false;  // the host's, and so assumed: it has no def, body or constructors
  // A spec that may give other results for the same arguments, whatever its effects: it makes a
  // handle, or lets the host write to a borrow, itself or in a callee.
  bool varies = false;
  bool is_main = false;  // the `main` that takes the arguments and the standard streams

  Term cost;  // the expression under `cost`, if any
  // Whether it has a `cost` or reads `steps`. Only then are its steps counted in its proof.
  bool counts_steps = false;
  // Whether it was written in one piece, as a `fn` or a `pure fn`. Only then may a caller's count
  // look into its body, where it has no `cost`.
  bool is_one_piece = false;

  std::string_view module;        // its module's path, as in `util` or `std.map`; empty in the core
  std::string_view short_name;    // as it is declared: `insert`
  std::string_view written_name;  // as the own module writes it: `map.insert`

  // Whether it comes from the installed standard library. None of an own module's items does.
  bool is_std() const { return origin == Origin::Core && !module.empty(); }
  // What the own module writes before its name and before those of its constructors: `map.`.
  std::string_view qualifier() const {
    return written_name.substr(0, written_name.size() - short_name.size());
  }
  bool is_generic() const { return kind != Kind::Data && !data.parameters.empty(); }
  // Whether it is a spec whose results depend on its arguments alone, and that always gives them.
  // Ghost code may apply such a spec.
  bool is_function() const;
};

// The extern items that these reach through contracts, types and bodies, themselves included, in
// order of name.
std::vector<const Item*> externs_reached(const std::vector<const Item*>& items);

// The path that a module has when it is used: its name, after its source's package if it has one.
std::string module_path(const Tree& tree);
// The path that a Use means. A name alone is a module of the same package.
std::string used_path(Term use);

// What the checker learnt about one node.
struct Meaning {
  // Of an expression, a place or a written type. Where two values meet (operands, branches,
  // entries, an argument and its parameter), their types are equal once i64 is read as int, and
  // vectors and slices as seqs.
  Type type;
  // Of a Variable, and of a Name that binds one.
  const Variable* variable = nullptr;
  // Of Apply, Call, Is, Field and Pattern, of a Name under Reveal, and of a type that names a data
  // type. Of a Try, the data type, whose `constructor` is the one that goes on.
  const Item* item = nullptr;
  // Of a constructor's Apply, Is, Field and Pattern.
  std::uint32_t constructor = 0;
  // Of Field (counted within its constructor) and Get.
  std::uint32_t field = 0;
  // Of a Variable in runtime code: this use takes the value away from it.
  bool moves = false;
  // Of a Match, a MatchStmt, an Unpack or a ForEach in runtime code: it takes its subject apart,
  // and does not read it in place. Of a Text or a constant's Apply: it is copied to be owned.
  bool takes = false;
  // Of an expression whose value is used at another type. In runtime code, and under a bit or
  // wrapping operation, that is a wider integer. An argument in ghost code may instead have only
  // the shape of its parameter's type, and must be proved to be a value of it.
  Type converts_to;
  // Of an Apply or a Call of a generic item: a Tuple with a type for each of its type parameters.
  Type type_arguments;
  // Of a comparison, an In, a Clone, a Hash, a Repeat, or what `takes` a text or a constant: the
  // values that it goes through are sequences or move, so at run time it costs their size.
  bool by_size = false;
};

// Stages read it; only a checker fills it in.
class Module {
 public:
  const Tree& tree() const { return *units_.back().tree; }
  const SourcePtr& source() const { return tree().source(); }
  Subset subset() const { return tree().subset(); }
  std::string_view name() const;
  // What the parser gave. For an infix source, `tree` is that with its sugar resolved.
  const Tree& written_tree() const { return *units_.back().written; }
  // The trees of the modules that it uses, as they were given, without the core library and
  // the standard one.
  std::vector<TreePtr> used_trees() const;
  // The written trees of the standard library's modules that are loaded, each after those it uses.
  std::vector<TreePtr> std_trees() const;

  // The core library's, then the used modules', then its own, each in source order.
  const std::deque<Item>& items() const { return items_; }
  std::vector<const Item*> own_items() const;
  // Those that one of its trees declares, written or resolved, in source order.
  std::vector<const Item*> items_of(const Tree& tree) const;
  // A spec, lemma or ghost-fn, or null. Data types have a namespace of their own. Both take an
  // item's `name` or its `written_name`.
  const Item* find(std::string_view name) const;
  const Item* find_data(std::string_view name) const;
  // The item whose `data` this is.
  const Item& item_of(const DataType& data) const;
  // Where a program starts, or null: its own `main`, or else that of the last used module with one.
  const Item* main() const;

  const TypeTable& types() const { return types_; }
  const Meaning& meaning(Term term) const;
  Type type_of(Term term) const { return meaning(term).type; }
  const Variable& variable(Term term) const { return *meaning(term).variable; }

  // For checkers. The module's own tree is added last.
  void add_tree(TreePtr tree, Origin origin);
  void add_tree(TreePtr resolved, Origin origin, TreePtr written);
  Item& add_item(Kind kind, Origin origin, Term declaration);
  // Says what the own module calls the module at a path. It must come before that module's tree.
  void add_alias(std::string path, std::string alias);
  Meaning& annotate(Term term);

 private:
  struct Unit {
    TreePtr tree;
    Origin origin;
    std::vector<Meaning> meanings;
    TreePtr written;
    std::string_view path;
  };
  std::size_t unit_of(Term term) const;
  std::string_view keep(std::string text);

  std::vector<Unit> units_;
  std::deque<Item> items_;
  std::unordered_map<std::string_view, const Item*> functions_;
  std::unordered_map<std::string_view, const Item*> data_types_;
  TypeTable types_;
  std::unordered_map<const Tree*, std::size_t> unit_numbers_;
  std::unordered_map<const Tree*, std::vector<const Item*>> items_by_tree_;
  std::unordered_map<const DataType*, const Item*> items_by_data_;
  std::unordered_map<std::string, std::string> aliases_;  // by path
  std::deque<std::string> names_;
};
using ModulePtr = std::shared_ptr<const Module>;

}  // namespace b17
