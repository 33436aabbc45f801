// The order of values by their structure, and `hash`. Both go by sort.
//
// Each value has a *place* among the integers, and `<` compares places. So the solver's arithmetic
// does the work of transitivity and totality, and a sorting proof over any type reads as it does
// over integers.
//
// A dense order, such as that of strings, has no such places among the standard integers. It has
// them in a saturated elementary extension of the intended model, whose integers embed every linear
// order no larger than themselves. That model satisfies the same first-order sentences, and a
// solver reasons in first-order logic, so whatever it proves without mentioning a place is true.
// For this to hold, no program may name a place, and no induction may range over one.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "theory/formula.hpp"

namespace b17::goals {

class Theory;

class Order {
 public:
  explicit Order(Theory& theory) : theory_(theory) {}

  Formula less(Formula left, Formula right);
  Formula less_equal(Formula lower, Formula upper);
  Formula hash(Formula value);

 private:
  // The two are equal. Only the written one makes a solver look inside the values, so comparing
  // their parts starts no new round.
  struct Places {
    Symbol written, inner;
  };
  const Places& places(smt::SortId sort);
  bool has_structure(smt::SortId sort) const;
  bool is_recursive(smt::SortId sort);

  // `depth` counts the recursive values that have been looked into on the way.
  Formula part_less(Formula left, Formula right, std::uint32_t depth);
  Symbol precedes(smt::SortId sort, std::uint32_t depth);
  Formula data_less(Formula left, Formula right, std::uint32_t depth);
  Formula sequence_less(Formula left, Formula right, std::uint32_t depth);
  Symbol common_prefix(smt::SortId sequence);

  Theory& theory_;
  std::map<smt::SortId, Places> places_;
  std::map<smt::SortId, bool> recursive_;
  std::map<std::pair<smt::SortId, std::uint32_t>, Symbol> precedes_;
  std::map<smt::SortId, Symbol> common_prefixes_;
  std::map<smt::SortId, Symbol> hashes_;
};

}  // namespace b17::goals
