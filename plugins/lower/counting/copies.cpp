#include "counting/copies.hpp"

#include <variant>

#include "b17/support/overloaded.hpp"
#include "frame.hpp"
#include "nodes.hpp"

namespace b17::lower {

ir::Expr ghost_copy(const ir::Expr& expr) {
  using Form = Frame::ExprForm;
  const auto copy = [](const ir::ExprPtr& part) {
    return part ? boxed(ghost_copy(*part)) : nullptr;
  };
  const Overloaded copy_form{
      [](const ir::Number& form) -> Form { return form; },
      [](const ir::Boolean& form) -> Form { return form; },
      [](const ir::Read& form) -> Form { return ir::Read{form.variable}; },
      [](const ir::Operation& form) -> Form {
        return ir::Operation{.op = form.op,
                             .operands = ghost_copies(form.operands),
                             .constructor = form.constructor,
                             .field = form.field,
                             .text = form.text};
      },
      [&](const ir::ShortCircuit& form) -> Form {
        return ir::ShortCircuit{form.connective, copy(form.left), copy(form.right)};
      },
      [&](const ir::Conditional& form) -> Form {
        return ir::Conditional{copy(form.condition), copy(form.then), copy(form.otherwise)};
      },
      [&](const ir::Cases& form) -> Form {
        ir::Cases cases{.subject = copy(form.subject)};
        for (const auto& arm : form.arms) cases.arms.push_back({arm.pattern, copy(arm.value)});
        return cases;
      },
      [&](const ir::Quantifier& form) -> Form {
        return ir::Quantifier{form.universal, form.binders, copy(form.body)};
      },
      [&](const ir::BuildSequence& form) -> Form {
        return ir::BuildSequence{copy(form.count), form.index, copy(form.element), copy(form.first),
                                 form.is_closed};
      },
      [&](const ir::BuildSet& form) -> Form {
        return ir::BuildSet{form.member, copy(form.condition)};
      },
      [](const ir::Apply& form) -> Form {
        return ir::Apply{{.instance = form.callee.instance}, ghost_copies(form.arguments)};
      },
  };
  return {.origin = expr.origin,
          .type = expr.type,
          .ghost = true,
          .form = std::visit(copy_form, expr.form)};
}

ir::Exprs ghost_copies(const ir::Exprs& exprs) {
  ir::Exprs copies;
  copies.reserve(exprs.size());
  for (const ir::Expr& expr : exprs) copies.push_back(ghost_copy(expr));
  return copies;
}

}  // namespace b17::lower
