#include "functions.hpp"

#include <fmt/format.h>

#include "b17/errors.hpp"
#include "b17/views.hpp"
#include "code.hpp"
#include "counting/charges.hpp"
#include "guesses/guesses.hpp"

namespace b17::lower {
namespace {

using Extent = Lowerer::Extent;

void check_arity(const ir::Instance& instance) {
  const Item& item = *instance.item;
  const std::size_t given = instance.type_arguments.size();
  if (given == 0 || given == item.data.parameters.size()) return;
  throw Fault(fmt::format("`{}` was given {} types, but has {} type parameters", item.name, given,
                          item.data.parameters.size()));
}

void add_contract(Frame& frame, ir::Function& function) {
  const Item& item = frame.item();
  Code code(frame);
  const auto ghost = frame.ghost_if(true);
  {
    const auto on_entry = frame.at(Frame::Moment::Entry);
    function.preconditions = code.claims(item.preconditions);
    if (item.measure) function.measure = code.measure(item.measure);
    if (item.panic_condition) function.panic_condition = code.value(item.panic_condition);
  }
  // The lengths come first, since the other clauses may index by them.
  const auto on_exit = frame.at(Frame::Moment::Exit);
  for (const ir::Loan& loan : function.loans) {
    if (loan.current->type.kind() != TypeKind::Slice) continue;
    function.postconditions.push_back(code.keeps_length(loan));
  }
  for (const std::vector<Term>* clauses : {&item.postconditions, &item.promises}) {
    for (const Term clause : *clauses) function.postconditions.push_back(code.value(clause));
  }
  if (item.cost) function.cost = code.value(item.cost);
}

class ItemLowerer final : public Lowerer {
 public:
  ir::Function lower(const Module& module, const ir::Instance& instance,
                     Extent extent) const override {
    return lower_item(module, instance, extent);
  }
};

}  // namespace

ir::Function lower_code(const Module& module, const ir::Instance& instance, Extent extent) {
  check_arity(instance);
  const Item& item = *instance.item;
  ir::Function function{.instance = instance, .group = item.group};
  Frame frame(module, function, extent);
  add_contract(frame, function);

  switch (as_item(item.kind)) {
    case ItemKind::GhostFn: {
      if (item.is_extern) break;
      const auto ghost = frame.ghost_if(!item.is_pure);
      function.definition = Code(frame).value(view::Unary(item.body).operand);
      break;
    }
    case ItemKind::Spec:
    case ItemKind::Lemma:
      if (item.body && extent != Extent::Contract) function.body = Code(frame).body();
      break;
    case ItemKind::Def:
    case ItemKind::Data:
      fail_on_kind(item.kind, "a function");
  }
  return function;
}

ir::Function lower_item(const Module& module, const ir::Instance& instance, Extent extent) {
  ir::Function function = lower_code(module, instance, extent);
  if (function.steps != nullptr) {
    Callees callees(module);
    const Findings findings = add_charges(module, function, callees);
    // The constants of a callee that is followed are checked by the function that follows it.
    if (extent == Extent::Counted) return function;
    check_constants(function, findings, callees);
  }
  if (has_feature(instance.item->declaration.tree().subset(), Feature::Inference)) {
    add_guesses(module, function);
  }
  return function;
}

std::shared_ptr<Lowerer> make_lowerer() { return std::make_shared<ItemLowerer>(); }

}  // namespace b17::lower
