// The names and types in the body of a def or a lemma.
#pragma once

#include <cstddef>

#include "constructs/expressions.hpp"
#include "context.hpp"
#include "names/scope.hpp"

namespace b17::checker {

class Statements {
 public:
  Statements(Context& context, Scope& scope, const Item& item);

  // Checks the statements of `owner` in a scope of their own.
  void block(Term owner, Terms statements);

 private:
  // statements.cpp
  void statement(Term term);
  void branch(Term term);
  bool rejected_in_lemma(Term term);
  void let(Term term, Mode mode);
  void loop(Term term);
  void return_values(Term term);
  const Variable* writable_root(Term write, Mode mode);
  void set(Term term, Mode mode);
  void write_element(Term term);
  void replace(Term term, Type wanted);

  // calls.cpp
  const Item* call(Term term);
  const Item* resolve_called(Term term);
  void def_argument(Term argument, Type wanted);
  void bare_call(Term term);
  void bind_results(Term term, Mode mode);
  void report_result_count(Term form, const Item& callee, std::size_t bound);

  Context& context_;
  Scope& scope_;
  const Item& item_;
  Mode mode_;
  Expressions code_;  // in the body's own mode
  Expressions ghost_;
};

}  // namespace b17::checker
