// `size`: 1 plus the sizes of a value's parts. It goes by sort, so all instances of a generic
// function agree on it. Of a type parameter, an extern's handle or a collection, it is only known
// to be at least 1.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "theory/formula.hpp"

namespace b17::goals {

class Theory;

class Sizes {
 public:
  explicit Sizes(Theory& theory) : theory_(theory) {}

  // A number, or a sum of lengths, wherever the sort allows it.
  Formula of(Formula value);

  // Of a sequence whose elements differ in size: it is no larger than if all were like its largest
  // element, and no smaller than if all were like its smallest.
  Formula upper_bound(Formula sequence) { return as_if_all_like(sequence, true); }
  Formula lower_bound(Formula sequence) { return as_if_all_like(sequence, false); }

 private:
  struct Range {
    Integer least = 1;
    std::optional<Integer> most;
    bool is_fixed() const { return most == least; }
  };
  const Range& range(smt::SortId sort);
  bool is_flat(smt::SortId sort);
  Formula of_parts(const Formulas& parts);
  Formula of_fields(Formula value, std::uint32_t constructor);
  Formula as_if_all_like(Formula sequence, bool largest);

  Symbol symbol(smt::SortId sort);
  void add_data_laws(smt::SortId sort, Symbol size);
  void add_sequence_laws(smt::SortId sort, Symbol size);
  void add_slice_laws(smt::SortId sort, Symbol size);

  Theory& theory_;
  std::map<smt::SortId, Range> ranges_;
  std::map<smt::SortId, Symbol> symbols_;
  std::map<std::pair<smt::SortId, bool>, Symbol> extremes_;
};

}  // namespace b17::goals
