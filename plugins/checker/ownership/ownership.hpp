// Follows the moves in a def's runtime code. Whatever has no valid type moves nothing.
#pragma once

#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "context.hpp"
#include "ownership/moves.hpp"

namespace b17::checker {

class Ownership {
 public:
  Ownership(Context& context, const Item& spec) : context_(context), moves_(spec) {}

  // Gives whether control can reach the end of the statements.
  bool block(Terms statements);

 private:
  // ownership.cpp
  bool statement(Term term);
  bool branches(std::span<const Term> bodies);
  void loop(Term term);
  void call(Term term);
  void write(Term term);

  // owned_values.cpp
  void read(Term term);
  void take(Term term);
  void take_named(Term term, std::string_view role);
  void take_seq_build(Term term);
  void use(Term variable);
  void forbid_repeats(Terms operands, std::string_view what);
  void collect_moving_variables(Term term, std::vector<Term>& found);
  void report_misplaced(Term term, std::string_view problem);

  bool is_valid(Term term) const;
  bool is_moving(Term term) { return context_.facts.is_moving(context_.module.type_of(term)); }

  Context& context_;
  Moves moves_;
  std::unordered_set<const Variable*> blamed_;  // for a use after a move, which is reported once
  std::unordered_set<Term> repeats_;            // uses that have been blamed as repeats
};

}  // namespace b17::checker
