// Lowers the expressions and statements of one item. Whatever has an effect is emitted to the frame
// as a statement, ahead of the expression that it stood in.
#pragma once

#include <optional>
#include <vector>

#include "b17/views.hpp"
#include "frame.hpp"
#include "operands.hpp"

namespace b17::lower {

class Code {
 public:
  explicit Code(Frame& frame) : frame_(frame), module_(frame.module()) {}

  // At the type that its context uses it at.
  ir::Expr value(Term term);
  ir::Exprs claims(const std::vector<Term>& terms);
  ir::Expr measure(Term term);
  // That a lent slice is as long as it was on entry.
  ir::Expr keeps_length(const ir::Loan& loan);
  // Of a def or a lemma.
  ir::Block body();

 private:
  // An expression, with the statements that must run before it.
  struct Staged {
    ir::Block before;
    ir::Expr value;
  };

  // ---- expressions.cpp ----
  ir::Expr unconverted(Term term);
  ir::Expr converted(ir::Expr expr, Term term);
  ir::Exprs values(const std::vector<Term>& terms);
  ir::Exprs values(Terms terms) { return values(std::vector(terms.begin(), terms.end())); }
  Staged staged(Term term);
  ir::Expr node(Term term, Frame::ExprForm form) const;
  ir::Expr total(Term term, ir::Op op);
  ir::Expr partial(Term term, ir::Op op, Family check);
  ir::Expr arithmetic(Term term, ir::Op op);
  ir::Expr cast(Term term, ir::Op op);
  ir::Expr owned_if_taken(ir::Expr constant) const;
  ir::Expr map(Term term);
  ir::Expr quantifier(Term term, bool universal);
  ir::Expr build_set(Term term);
  ir::Expr old(Term term);
  ir::Variables bound_by(Term bindings);

  // ---- places.cpp ----
  ir::Operation step(Term term, std::vector<Term>& selectors) const;
  ir::Expr selection(Term term);
  ir::Expr place(Term term, Operands& operands);
  ir::Assign write(Term term);
  static ir::Expr named_again(const ir::Expr& target);

  // ---- calls.cpp ----
  ir::Callee callee(Term term) const;
  ir::Exprs arguments(Term term);
  ir::Expr application(Term term);
  bool is_effect(Term term) const;
  ir::Expr hoisted(Term term);
  void perform(Term term, Term origin, ir::Variables results);
  void call(Term term, ir::Variables results);
  ir::Variables temporaries_for(Term term);
  void intrinsic(Term term, ir::Intrinsic which, ir::Variables results);
  void leave(Term origin, ir::Exprs results);
  ir::Exprs returned(Term term);

  // ---- branches.cpp ----
  ir::Pattern pattern(Term term, Type type);
  ir::Expr short_circuit(Term term, ir::ShortCircuit::Connective connective);
  ir::Expr conditional(Term term);
  ir::Expr cases(Term term);
  ir::Expr attempt(Term term);
  const Variable& unset(Term term);
  ir::Block setting(const Variable& variable, Staged branch);

  // ---- loops.cpp ----
  void while_loop(Term term);
  void for_loop(Term term);
  void for_each_loop(Term term);
  ir::Expr comprehension(Term term);
  ir::Expr filling_loop(Term term, ir::Range range, Staged element);
  ir::Loop over(Term term, ir::Range range);
  ir::Loop guarded(Term term, Term condition, ir::Block& opening);
  const Variable& index_of(Term term, Term name, Type type);
  void fill(Term term, ir::Loop& loop);
  void close(Term term, ir::Loop loop);

  // ---- statements.cpp ----
  ir::Block block(Terms terms);
  ir::Block branch(Term term);
  void statement(Term term);
  void let(Term origin, Term name, Term source);
  void unpack(Term term);
  void discard(Term term);
  void match(Term term);
  void for_all(Term term);

  Frame& frame_;
  const Module& module_;
  bool* has_break_ = nullptr;  // of the innermost loop
};

}  // namespace b17::lower
