// Whether a type exists at run time, moves, can be quantified over or meets a bound.
//
// Each data declaration is summed up once, with what it does to each parameter. An instance is
// judged from that summary and its arguments, so generic types are never unfolded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker {

inline constexpr std::size_t kMostParts = 10'000;

struct Traits {
  bool runtime = true;
  bool moving = false;
  bool exact = true;
  bool bindable = true;  // a binder of B17-2 may have it
  bool clones = true;
  bool equates = true;
  bool orders = true;
  bool hashes = true;
  bool has_handle = false;  // it holds a value of an extern type
  friend bool operator==(const Traits&, const Traits&) = default;
};

// Where a type stands within a data declaration.
struct Placement {
  bool held = false;  // a value may hold one
  bool in_vector = false;
  bool in_seq = false;
  bool in_unordered = false;  // an iset, a map or a multiset
  friend bool operator==(const Placement&, const Placement&) = default;
};

struct FieldIndex {
  std::uint32_t constructor = 0;
  std::uint32_t field = 0;
  std::uint32_t overall = 0;  // counted across all constructors
  bool is_ambiguous = false;  // a later constructor has a field of this name too
};

// What a generic item does with a type parameter, which limits its arguments.
struct Demands {
  bool runtime = false;
  bool bindable = false;
};

// Of a data declaration. A generic item has one too, for its type parameters.
struct DataFacts {
  const Item* item = nullptr;
  const DataType* group = nullptr;  // the same for types that mention each other
  std::vector<Demands> demands;
  Traits traits;  // if every argument is `bool`
  std::vector<Placement> parameters;
  std::unordered_map<std::string_view, std::uint32_t> parameter_indices;
  std::unordered_map<std::string_view, std::uint32_t> constructors;
  std::unordered_map<std::string_view, FieldIndex> fields;
};

class TypeFacts {
 public:
  DataFacts& add(const Item& data);
  // After the declarations that its fields mention, and before any question about an instance.
  void summarize(const DataType& data) { summarize(std::vector{&data}); }
  // Types that mention each other, each with its own parameters in order, share one summary.
  void summarize(const std::vector<const DataType*>& group);
  bool in_one_group(const DataType& left, const DataType& right) const {
    return of(left).group == of(right).group;
  }
  const DataFacts& of(const DataType& data) const { return data_.at(&data); }
  DataFacts& of(const DataType& data) { return data_.at(&data); }

  bool is_runtime(Type type) { return lookup(type).traits.runtime; }
  bool is_moving(Type type) { return lookup(type).traits.moving; }
  bool is_exact(Type type) { return lookup(type).traits.exact; }
  bool is_bindable(Type type) { return lookup(type).traits.bindable; }
  bool holds_handle(Type type) { return lookup(type).traits.has_handle; }
  bool meets(Type type, Bound bound);
  std::size_t depth(Type type) { return lookup(type).depth; }
  // Whether it has too many parts to be written out.
  bool is_large(Type type);
  // Whether it has too many for a later stage, which may well write it out.
  bool is_huge(Type type) { return lookup(type).size > kMostParts; }
  bool has_open(Type type);
  // The ghost type that this vector, slice or instance puts in a vector, or no type.
  Type ghost_in_vector(Type type);
  // Where the argument at `index` stands, if `type` itself stands at `outer`.
  Placement placement_of(Type type, std::size_t index, Placement outer) const;

  // In backquotes, for a message. Substitution can make a type too large to print in full.
  std::string quoted(Type type);
  void set_spelling(Spelling spelling) { spelling_ = spelling; }

 private:
  struct Entry {
    Traits traits;
    bool open = false;
    std::size_t size = 1;  // in nodes, up to a ceiling
    std::size_t depth = 1;
  };
  const Entry& lookup(Type type);
  Traits own_traits(Type type) const;
  void note_field(DataFacts& facts, Type type, Placement placement) const;

  std::unordered_map<const DataType*, DataFacts> data_;
  std::unordered_map<Type, Entry> entries_;
  Spelling spelling_{};
};

inline bool is_invalid(Type type) { return type.kind() == TypeKind::Invalid; }
inline bool is_open(Type type) { return type.kind() == TypeKind::Open; }
inline bool is_scalar(Type type) { return type.kind() == TypeKind::Bool || type.is_integer(); }

}  // namespace b17::checker
