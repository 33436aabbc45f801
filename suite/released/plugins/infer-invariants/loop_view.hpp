// What a loop's text tells: the variables that it sees and changes, and how they move.
#pragma once

#include <b17/module.hpp>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

namespace b17::infer {

// An integer variable that the loop writes, or the length of a sequence that it writes.
struct Quantity {
  const Variable* variable = nullptr;
  std::string text;
  std::string start;      // its likely value on entry; empty if unknown
  std::int64_t step = 0;  // what a pass is likely to add; 0 if unknown

  bool is_length() const { return variable->type.is_sequence(); }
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
  const std::vector<Quantity>& quantities() const { return quantities_; }
  const std::vector<Comparison>& comparisons() const { return comparisons_; }

  bool sees(const Variable& variable) const;
  // Whether it is arithmetic or a read, on variables that an invariant of the loop can name.
  bool can_state(Term term) const;
  // Whether it mentions a variable that the loop writes.
  bool moves(Term term) const;
  // The integer quantity that it names, or null.
  const Quantity* counter(Term term) const;

 private:
  void note_comparisons(Term condition);
  std::string start_of(const Variable& variable) const;
  std::int64_t step_of(const Variable& variable) const;

  const Module& module_;
  const Item& item_;
  Term statement_;
  std::unordered_set<const Variable*> written_;
  std::vector<Quantity> quantities_;
  std::vector<Comparison> comparisons_;
};

// Terms as text, with literals folded.
std::string length_of(Term sequence);
std::string plus(const std::string& term, std::int64_t amount);

}  // namespace b17::infer
