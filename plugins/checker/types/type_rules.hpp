// Subtyping, joins, and the filling of open element types.
//
// Open stands for the elements of something empty, so it fits every type. Invalid has been
// reported already: it fits every type too, and swallows any type built from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "b17/types.hpp"
#include "types/type_facts.hpp"

namespace b17::checker {

// Subtyping exists in ghost code only.
enum class Mode : std::uint8_t { Runtime, Ghost };

// Whether two types differ at most in their arguments.
bool same_form(Type left, Type right);
// Whether both are integers, and the first has every value of the second.
bool holds_all(Type wide, Type narrow);

class TypeRules {
 public:
  TypeRules(const TypeTable& table, TypeFacts& facts);

  Type boolean() const { return boolean_; }
  Type open() const { return open_; }
  Type invalid() const { return invalid_; }
  // What arithmetic gives, and the default for an open type.
  Type integer(Mode mode) const { return mode == Mode::Ghost ? int_ : i64_; }
  Type make(TypeKind kind, std::vector<Type> arguments = {}) const;
  Type instance(const DataType& data, std::vector<Type> arguments) const;
  Type substitute(Type type, const std::vector<Type>& arguments) const;
  // A type of the same form as `model`, with other arguments.
  Type rebuild(Type model, std::vector<Type> arguments) const;

  bool fits(Type type, Type wanted, Mode mode);
  // Whether they are the same but for their integer types and their kinds of sequence.
  bool has_shape_of(Type type, Type wanted);
  // The least type that both fit, or no type.
  Type join(Type left, Type right, Mode mode);
  // `type` with each open part taken from the same place in `target`.
  Type fill(Type type, Type target);
  // `type` with the default for each open part.
  Type close(Type type, Mode mode);
  // Widens each of `arguments` until `declared`, with them substituted, can take `actual`.
  void infer_arguments(Type declared, Type actual, std::vector<Type>& arguments, Mode mode);

 private:
  // Types share their parts, so without memoizing a walk over one could take exponential time.
  struct MemoKey {
    Type first;
    Type second;
    Mode mode = Mode::Ghost;
    friend bool operator==(const MemoKey&, const MemoKey&) = default;
  };
  struct MemoKeyHash {
    std::size_t operator()(const MemoKey& key) const;
  };
  using Memo = std::unordered_map<MemoKey, Type, MemoKeyHash>;

  Type join_forms(Type left, Type right, Mode mode);
  Type fill_parts(Type type, Type target);

  const TypeTable& table_;
  TypeFacts& facts_;
  Type boolean_;
  Type i64_;
  Type int_;
  Type open_;
  Type invalid_;
  Memo fitting_;  // the type if it fits, else no type
  Memo shaped_;   // likewise
  Memo joins_;
  Memo filled_;
  Memo closed_;
};

}  // namespace b17::checker
