// Forward symbolic execution of one item, which yields its goals.
#pragma once

#include <cstdint>
#include <vector>

#include "program/definedness.hpp"
#include "program/path.hpp"

namespace b17::goals {

class Execution {
 public:
  Execution(Translator& translator, const Item& item, bool explain);

  // items.cpp
  void run();
  void split_goals() { path_.split_goals(); }

 private:
  // items.cpp
  void check_postconditions_defined();
  void leave(Term exit);
  std::uint32_t prove_clause(GoalSite site, Term clause, Mode mode);

  // statements.cpp
  void statements(Terms terms);
  void statement(Term term);
  void binding(Term term, Mode mode);
  void if_statement(Term term);
  void match_statement(Term term);
  void return_statement(Term term);
  void obtain(Term term);

  // places.cpp
  struct Step {
    Term term;      // the Idx, Get or Field
    Formula whole;  // the value that it is applied to
    Formula index;
  };
  struct Place {
    const Variable* root = nullptr;
    std::vector<Step> steps;  // from the root outward
    Formula value;
  };
  Place read_place(Term term);
  void write_place(const Place& place, Formula value, Term node, std::uint32_t first_goal);
  void state_length(const Variable& vector, Formula length, Term node);
  void set_index(Term term);
  void push(Term term);
  Formula replace(Term term);

  // calls.cpp
  void call(Term term, Terms bindings);
  void forall_statement(Term term);

  // loops.cpp
  void loop(Term term);
  void forget_written(Term term, const Loop& parts);

  Path path_;
  Definedness definedness_;
  Translator& translator_;
  Theory& theory_;
  const Module& module_;
  const Item& item_;
  Mode code_;  // of conditions and subjects: runtime in a def, ghost in a lemma
};

}  // namespace b17::goals
