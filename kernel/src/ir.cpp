#include "b17/ir.hpp"

#include "b17/errors.hpp"
#include "b17/support/overloaded.hpp"

namespace b17::ir {

const Variable& root_of(const Expr& place) {
  if (const auto* read = place.as<Read>()) return *read->variable;
  const auto* step = place.as<Operation>();
  if (step == nullptr ||
      !is_one_of(step->op, Op::Element, Op::Project, Op::Slice, Op::Take, Op::Drop)) {
    throw Fault(node_id(place.origin) + " is no place");
  }
  return root_of(step->operands.front());
}

void walk(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  const auto each = [&](const auto&... parts) { (walk(*parts, visit), ...); };
  const auto all = [&](const Exprs& parts) {
    for (const Expr& part : parts) walk(part, visit);
  };
  visit(expr);
  std::visit(Overloaded{
                 [](const Number&) {},
                 [](const Boolean&) {},
                 [](const Read&) {},
                 [&](const Operation& form) { all(form.operands); },
                 [&](const ShortCircuit& form) { each(form.left, form.right); },
                 [&](const Conditional& form) { each(form.condition, form.then, form.otherwise); },
                 [&](const Cases& form) {
                   each(form.subject);
                   for (const Cases::Arm& arm : form.arms) each(arm.value);
                 },
                 [&](const Quantifier& form) { each(form.body); },
                 [&](const BuildSequence& form) {
                   if (form.first) each(form.first);
                   each(form.count, form.element);
                 },
                 [&](const BuildSet& form) { each(form.condition); },
                 [&](const Apply& form) { all(form.arguments); },
             },
             expr.form);
}

void for_each_part(const Stmt& statement, const std::function<void(const Expr&)>& on_expression,
                   const std::function<void(const Block&)>& on_block) {
  const auto each = [&](const auto&... parts) { (on_expression(parts), ...); };
  const auto all = [&](const Exprs& parts) {
    for (const Expr& part : parts) on_expression(part);
  };
  std::visit(Overloaded{
                 [&](const Let& form) { each(form.value); },
                 [&](const Assign& form) { each(form.place, form.value); },
                 [&](const Replace& form) { each(form.place, form.value); },
                 [&](const Push& form) { each(form.place, form.value); },
                 [&](const Call& form) { all(form.arguments); },
                 [&](const CallForAll& form) {
                   if (form.guard) each(*form.guard);
                   all(form.call.arguments);
                 },
                 [&](const Block& form) { on_block(form); },
                 [&](const If& form) {
                   each(form.condition);
                   on_block(form.then);
                   on_block(form.otherwise);
                 },
                 [&](const Match& form) {
                   each(form.subject);
                   for (const Match::Arm& arm : form.arms) on_block(arm.body);
                 },
                 [&](const Loop& form) {
                   if (form.range) each(form.range->from, form.range->to);
                   each(form.condition);
                   all(form.invariants);
                   each(form.measure);
                   on_block(form.body);
                 },
                 [](const Break&) {},
                 [](const Continue&) {},
                 [&](const Return& form) { all(form.values); },
                 [](const Panic&) {},
                 [&](const Print& form) { each(form.value); },
                 [&](const Assert& form) {
                   each(form.claim);
                   if (!form.proof.statements.empty()) on_block(form.proof);
                 },
                 [&](const Obtain& form) { each(form.claim); },
             },
             statement.form);
}

}  // namespace b17::ir
