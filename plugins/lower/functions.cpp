#include "functions.hpp"

#include <fmt/format.h>

#include "b17/errors.hpp"
#include "b17/views.hpp"
#include "expressions.hpp"
#include "statements.hpp"

namespace b17::lower {
namespace {

class ItemLowerer final : public Lowerer {
 public:
  ir::Function lower(const Module& module, const ir::Instance& instance,
                     Extent extent) const override {
    const Item& item = *instance.item;
    if (!instance.type_arguments.empty()) {
      throw Fault(fmt::format("`{}` was given types, but has no type parameters", item.name));
    }
    const Expressions ghost(module, item, World::Ghost);
    ir::Function function{.instance = instance,
                          .parameters = item.parameters,
                          .results = item.results,
                          .preconditions = ghost.all(item.preconditions),
                          .postconditions = ghost.all(item.postconditions),
                          .group = item.group};
    if (item.measure) function.measure = ghost.lower(item.measure);
    function.variables.reserve(item.variables.size());
    for (const auto& variable : item.variables) function.variables.push_back(variable.get());

    switch (as_item(item.kind)) {
      case ItemKind::GhostFn:
        function.definition = ghost.lower(view::Unary(item.body).operand);
        break;
      case ItemKind::Spec:
      case ItemKind::Lemma:
        if (item.body && extent == Extent::Whole) function.body = lower_body(module, item);
        break;
      case ItemKind::Def:
      case ItemKind::Data:
        fail_on_kind(item.kind, "a function");
    }
    return function;
  }
};

}  // namespace

std::shared_ptr<Lowerer> make_lowerer() { return std::make_shared<ItemLowerer>(); }

}  // namespace b17::lower
