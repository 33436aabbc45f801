// The sorts, symbols and axioms of one goal set.
//
// The intended model, in which every axiom must be true: a sequence sort holds all finite
// sequences of its element sort, and an operation out of its range gives an arbitrary value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "theory/encoding.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

// What a symbol stands for in the intended model. The axiom guard evaluates by these.
enum class Builtin : std::uint8_t {
  None,  // a variable, or defined by the program
  Length,
  Element,
  Empty,
  Unit,
  Concat,
  Take,
  Drop,
  Update,
  Repeat,
  Contains,
  SameElements,
  Counts,
  Blank,  // the empty multiset, set or map
  Put,
  Sum,
  Union,
  Intersection,
  Difference,
  Override,
  Quotient,
  Remainder,
  Rank,
  Valid,
  Size,         // of a multiset
  Counterpart,  // (s, t, i): where t has the occurrence of s[i] that has the same number
  Product,
  ResidueOfProduct,  // (a, b, m): a * b % m
  BitOperation,      // GoalSet::integer_functions says which
  PowerOfTwo,
  LowestBit,
  Hash,
  Place,  // in the order; see order.hpp
  AtPlace,
  Precedes,
  CommonPrefix,  // its length
  BitLength,
  ValueSize,
  LargestAt,  // the index of a sequence's largest element, by size
  SmallestAt,
};

// A map is an array of entries, each absent or present with a value.
inline constexpr std::uint32_t kAbsent = 0;
inline constexpr std::uint32_t kPresent = 1;

class Signature {
 public:
  Signature(GoalSet& set, const TypeTable& types, Encoding encoding = {})
      : set_(set), types_(types), encoding_(encoding) {}

  GoalSet& set() const { return set_; }
  smt::Formulas& store() const { return set_.formulas; }
  const TypeTable& types() const { return types_; }
  const Encoding& encoding() const { return encoding_; }

  // All integers share a sort, as do vectors, slices and seqs, so subtyping needs no conversion.
  // A type parameter has a sort of its own, which may hold any number of values but 0.
  smt::SortId sort(Type type);
  smt::SortId sequence_sort(smt::SortId element);
  // cvc5 has no arrays indexed by arrays, so a key that is one goes in a box.
  smt::SortId collection_sort(smt::SortId key, smt::SortId value);
  smt::SortId entry_sort(smt::SortId value);
  bool is_sequence(smt::SortId sort) const { return elements_.contains(sort); }
  smt::SortId element_sort(smt::SortId sequence) const { return elements_.at(sequence); }

  Formula truth(bool value) const { return {store(), store().truth(value)}; }
  Formula number(const Integer& value) const { return {store(), store().number(value)}; }
  Formula bound(smt::SortId sort, std::uint32_t level) const {
    return {store(), store().bound(sort, level)};
  }
  Formula constant(smt::SortId sort, std::string label) const {
    return {store(), store().constant(sort, std::move(label))};
  }
  Formula construct(smt::SortId sort, std::uint32_t constructor, const Formulas& fields) const {
    return {store(), store().construct(sort, constructor, exprs(fields))};
  }
  Formula all_of(const Formulas& parts) const {
    return {store(), store().conjunction(exprs(parts))};
  }
  Formula any_of(const Formulas& parts) const {
    return {store(), store().disjunction(exprs(parts))};
  }

  Symbol declare(Builtin meaning, std::string label, std::vector<smt::SortId> parameters,
                 smt::SortId result);
  Builtin meaning(smt::FunctionId function) const;
  // A query gets the axiom once it mentions all of `needs`.
  void axiom(std::string name, const std::vector<Symbol>& needs, Formula formula,
             std::uint32_t basis = 0);
  // An axiom about one term, for the queries that mention the symbols near its top.
  void state_about(Formula term, std::string name, Formula formula, std::uint32_t basis = 0);

 private:
  smt::SortId new_sort(Type type);
  smt::SortId datatype_sort(Type type);

  GoalSet& set_;
  const TypeTable& types_;
  Encoding encoding_;
  std::unordered_map<Type, smt::SortId> sorts_;
  std::map<smt::SortId, smt::SortId> sequences_;  // by element
  std::map<smt::SortId, smt::SortId> elements_;   // by sequence
  std::map<smt::SortId, smt::SortId> entries_;    // by value
  std::map<smt::SortId, smt::SortId> boxes_;      // by content
  // By declaration (none, for a tuple) and arguments.
  std::map<std::pair<const DataType*, std::vector<smt::SortId>>, smt::SortId> datatypes_;
  std::map<smt::FunctionId, Builtin> meanings_;
  std::size_t instances_ = 0;  // datatypes with arguments
};

// As a program writes it, cut short if it is very long.
std::string label_of(Type type);
// The types of the fields of each constructor of a tuple or data type.
std::vector<std::vector<Type>> constructors_of(const TypeTable& types, Type type);

}  // namespace b17::goals
