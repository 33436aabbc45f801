#include "program/functions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/errors.hpp"

namespace b17::goals {
namespace {

bool mentions_parameter(Type type) {
  std::unordered_set<Type> seen;
  for (std::vector<Type> pending{type}; !pending.empty();) {
    const Type next = pending.back();
    pending.pop_back();
    if (next.kind() == TypeKind::Parameter) return true;
    if (!seen.insert(next).second) continue;
    pending.insert(pending.end(), next.arguments().begin(), next.arguments().end());
  }
  return false;
}

// Whether each type argument is the item's own parameter, as in a self-call.
bool is_generic_itself(const ir::Instance& instance) {
  std::size_t index = 0;
  return std::ranges::all_of(instance.type_arguments, [&](Type type) {
    return type.kind() == TypeKind::Parameter && &type.data() == &instance.item->data &&
           type.parameter_index() == index++;
  });
}

// Whether this node can tell which values a type parameter has.
bool looks_at_a_parameter(const ir::Expr& expr) {
  const auto is_generic = [](const Variable* binder) { return mentions_parameter(binder->type); };
  if (const auto* quantifier = expr.as<ir::Quantifier>()) {
    return std::ranges::any_of(quantifier->binders, is_generic);
  }
  if (const auto* set = expr.as<ir::BuildSet>()) return is_generic(set->member);
  const ir::Operation* hash = expr.as(ir::Op::Hash);
  return hash != nullptr && mentions_parameter(hash->operands.front().type);
}

}  // namespace

bool Functions::is_in_own_group(const ir::Function& function) const {
  const Item* item = function.instance.item;
  return item == own_.instance.item || std::ranges::count(own_.group, item) != 0;
}

const ir::Function& Functions::instance(ir::Instance wanted) {
  if (is_generic_itself(wanted)) wanted.type_arguments.clear();
  std::list<ir::Function>& known = instances_[wanted.item];
  for (const ir::Function& function : known) {
    if (function.instance == wanted) return function;
  }
  constexpr std::size_t kMostFunctionInstances = 1000;
  if (!wanted.type_arguments.empty() && ++generic_instances_ > kMostFunctionInstances) {
    throw UsageError(fmt::format(
        "`{}` needs over {} instances of generic functions, such as `{}`; use fewer types",
        own_.instance.item->name, kMostFunctionInstances, wanted.item->name));
  }
  ir::Function& lowered =
      known.emplace_back(lowerer_.lower(module_, wanted, Lowerer::Extent::Contract));
  // Both sides of a descent must have the same measure.
  if (wanted.item == own_.instance.item) guesses_.apply_to(lowered);
  return lowered;
}

const ir::Function& Functions::counted(const ir::Callee& callee) {
  const auto known = std::ranges::find(counted_, callee.instance, &ir::Function::instance);
  if (known != counted_.end()) return *known;
  return counted_.emplace_back(lowerer_.lower(module_, callee.instance, Lowerer::Extent::Counted));
}

const ir::Function& Functions::representative(const ir::Function& function) {
  ir::Instance widened = function.instance;
  if (!widened.type_arguments.empty() && is_parametric(*widened.item)) {
    for (Type& type : widened.type_arguments) type = widest(type);
  }
  return instance(std::move(widened));
}

// Neither it nor any function that it passes a type parameter to is a spec or looks at one.
bool Functions::is_parametric(const Item& item) {
  if (const auto known = parametric_.find(&item); known != parametric_.end()) return known->second;
  bool holds = true;
  std::vector<const Item*> reached{&item};
  const auto visit = [&](const ir::Expr& expr) {
    holds = holds && !looks_at_a_parameter(expr);
    const auto* apply = expr.as<ir::Apply>();
    if (apply == nullptr) return;
    const ir::Instance& applied = apply->callee.instance;
    if (std::ranges::any_of(applied.type_arguments, mentions_parameter) &&
        std::ranges::count(reached, applied.item) == 0) {
      reached.push_back(applied.item);
    }
  };
  for (std::size_t next = 0; holds && next < reached.size(); ++next) {
    const ir::Function& generic = instance({reached[next]});
    if (!generic.definition) return parametric_[&item] = false;
    ir::walk(*generic.definition, visit);
    for (const ir::Expr& clause : generic.preconditions) ir::walk(clause, visit);
  }
  return parametric_[&item] = holds;
}

Type Functions::widest(Type type) {
  const TypeTable& types = module_.types();
  if (type.is_integer()) return types.make(TypeKind::Int);
  if (type.arguments().empty()) return type;
  if (const auto known = widest_.find(type); known != widest_.end()) return known->second;
  std::vector<Type> arguments = type.arguments();
  for (Type& argument : arguments) argument = widest(argument);
  if (type.kind() == TypeKind::Data) {
    return widest_[type] = types.instance(type.data(), std::move(arguments));
  }
  const TypeKind kind = type.is_sequence() ? TypeKind::Seq : type.kind();
  return widest_[type] = types.make(kind, std::move(arguments));
}

Type Functions::result_type(const ir::Function& function) const {
  const auto& [item, type_arguments] = function.instance;
  if (item->kind == Kind::GhostFn) {
    return type_arguments.empty() ? item->result_type
                                  : module_.types().substitute(item->result_type, type_arguments);
  }
  std::vector<Type> types;
  types.reserve(function.results.size());
  for (const Variable* result : function.results) types.push_back(result->type);
  return types.size() == 1 ? types.front() : module_.types().make(TypeKind::Tuple, types);
}

}  // namespace b17::goals
