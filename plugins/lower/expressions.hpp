// Expressions: which operation each form is, and whether it can fail where it stands.
#pragma once

#include <optional>

#include "b17/ir.hpp"

namespace b17::lower {

// Those of one item, in runtime code or in ghost code.
class Expressions {
 public:
  Expressions(const Module& module, const Item& item, World world)
      : module_(module), item_(item), ghost_(world == World::Ghost) {}

  ir::Expr lower(Term term) const;
  template <typename Range>
  ir::Exprs all(const Range& terms) const {
    ir::Exprs lowered;
    lowered.reserve(terms.size());
    for (const Term term : terms) lowered.push_back(lower(term));
    return lowered;
  }

  // The place that a write changes. For `set-idx` that is the element.
  ir::Expr written_place(Term write) const;
  ir::Callee callee(Term call) const;
  ir::Pattern pattern(Term term) const;
  // The variables of a List of Bindings.
  ir::Variables bound_by(Term bindings) const;

 private:
  using Form = decltype(ir::Expr::form);
  Form form(Term term) const;
  ir::ExprPtr boxed(Term term) const;

  ir::Operation total(Term term, ir::Op op) const;
  ir::Operation partial(Term term, ir::Op op, Family check) const;
  ir::Operation arithmetic(Term term, ir::Op op) const;
  ir::Operation on_member(Term term, ir::Op op, Term subject) const;
  ir::Operation field(Term term) const;
  ir::Operation map(Term term) const;
  ir::ShortCircuit short_circuit(Term term, ir::ShortCircuit::Connective connective) const;
  ir::Conditional conditional(Term term) const;
  ir::Cases cases(Term term) const;
  ir::Quantifier quantifier(Term term, bool universal) const;
  ir::BuildSequence build_sequence(Term term) const;
  ir::BuildSet build_set(Term term) const;
  Form application(Term term) const;

  const Module& module_;
  const Item& item_;
  bool ghost_;
};

}  // namespace b17::lower
