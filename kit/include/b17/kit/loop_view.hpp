// What a loop's terms tell: the variables that it sees and writes, and how they move.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "b17/kit/term_builder.hpp"
#include "b17/module.hpp"
#include "b17/views.hpp"

namespace b17::invariants {

// An integer variable that the loop writes, the length of a sequence that it writes, or its index.
struct Quantity {
  const Variable* variable = nullptr;  // null for an index that has no name yet
  build::Node term;
  build::Node start;      // its likely value on entry; no node if unknown
  std::int64_t step = 0;  // what a pass is likely to add; 0 if unknown

  bool is_length() const { return variable != nullptr && variable->type.is_sequence(); }
};

// A comparison of integers in the loop's condition, with the smaller side first.
struct Comparison {
  Term low;
  Term high;
};

class LoopView {
 public:
  LoopView(const Module& module, const Item& item, Term statement);

  const Module& module() const { return module_; }
  const Item& item() const { return item_; }
  Term statement() const { return statement_; }
  const view::While& parts() const { return parts_; }
  // The variables that it sees and writes, in the order of their first writes.
  const std::vector<const Variable*>& written() const { return written_; }
  // In source order.
  const std::vector<Term>& writes_to(const Variable& variable) const;
  // In the order of their declarations, so an index is the last.
  const std::vector<Quantity>& quantities() const { return quantities_; }
  const std::vector<Comparison>& comparisons() const { return comparisons_; }

  // Whether an invariant of the loop can name it.
  bool sees(const Variable& variable) const;
  // Whether it is arithmetic or a read, on variables that the loop sees.
  bool can_state(Term term) const;
  // The same, with only sums, differences and lengths, which have no goal of their own.
  bool is_plain(Term term) const;
  // Whether it mentions a variable that the loop writes.
  bool moves(Term term) const;
  bool names(Term term, const Variable& variable) const;
  // The integer quantity that it names, or null.
  const Quantity* counter(Term term) const;
  // The `e` of a write that stores `(OPERATION variable e)`; otherwise no term.
  Term amount_of(Term write, Kind operation) const;

 private:
  void note_comparisons(Term condition);
  std::int64_t step_in(Term statement, const Variable& variable) const;
  std::int64_t step_of(const Variable& variable) const;
  build::Node start_of(const Variable& variable) const;

  const Module& module_;
  const Item& item_;
  Term statement_;
  view::While parts_;
  std::vector<const Variable*> written_;
  std::unordered_map<const Variable*, std::vector<Term>> writes_;
  std::vector<Quantity> quantities_;
  std::vector<Comparison> comparisons_;
};

// Outer loops first.
std::vector<Term> loops_of(const Item& item);
// What an invariant calls the index of a `for` loop. Where the author gave it no name, this is one
// that the item doesn't use, and whoever writes such an invariant must name the index too.
build::Node index_of(const Item& item, Term loop);
// The expression in a variable's `let`; no term if it has none of its own.
Term declared_value(const Variable& variable);
// The length that a sequence's `let` shows, by building it or naming another; or else no node.
build::Node declared_length(const Variable& sequence);

}  // namespace b17::invariants
