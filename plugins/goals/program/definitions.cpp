// Ghost-fns: macros, or symbols with an equation that fires on each application.
#include <algorithm>
#include <string>

#include "program/translator.hpp"

namespace b17::goals {
namespace {

// Past these a macro becomes a symbol, which means the same and can't blow up.
constexpr std::size_t kMaxExpansionDepth = 24;
constexpr std::size_t kMaxExpansions = 20'000;

}  // namespace

// Which of the two a function is decides the triggers of every quantifier that mentions it, so
// programs depend on this choice. `in_i64` is always plain arithmetic, as in an OVERFLOW goal.
bool Translator::expands(const ir::Function& function) const {
  if (!function.group.empty() || expansion_depth_ >= kMaxExpansionDepth ||
      expansions_ >= kMaxExpansions)
    return false;
  return !has_feature(module().subset(), Feature::GhostFnSymbols) || function.parameters.empty() ||
         function.instance.item == module().find("in_i64");
}

Formula Translator::translate(const ir::Expr& expr, const ir::Apply& apply, Scope& scope) {
  const Formulas arguments = values(apply.arguments, scope);
  if (scope.checks()) scope.observer->application(expr, arguments, scope);

  const ir::Function& function = functions_.of(apply.callee);
  if (expands(function)) {
    Scope inside(function, arguments, scope);
    inside.observer = nullptr;
    ++expansions_;
    ++expansion_depth_;
    const Formula body = value(function.definition.value(), inside);
    --expansion_depth_;
    return body;
  }
  const auto [known, is_new] = symbols_.try_emplace(&function);
  if (is_new) {
    std::vector<smt::SortId> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters)
      parameters.push_back(theory_.sort(parameter->type));
    known->second = theory_.declare(Builtin::None, std::string(function.instance.item->name),
                                    std::move(parameters), theory_.sort(expr.type));
    met_.push_back(&function);
  }
  return known->second.apply(arguments);
}

// A definition may not help to prove its own termination, nor that of a function that it rests on.
void Translator::define_functions() {
  const ir::Function& own = functions_.own();
  while (defined_ < met_.size()) {
    const ir::Function* function = met_[defined_++];
    const bool in_own_group = std::ranges::count(own.group, function->instance.item) != 0;
    if (function != &own && !in_own_group) define(*function, symbols_.at(function));
  }
}

void Translator::define(const ir::Function& function, Symbol symbol) {
  Scope scope(function);
  const Formulas parameters = bind(function.parameters, scope);
  const Scope::Within inside(scope, parameters);

  // Termination is proved only for arguments of the parameters' types that meet the `requires`.
  // Elsewhere a recursive equation may have no solution. Any other is a mere abbreviation.
  Formulas domain;
  if (!function.group.empty()) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      domain.push_back(theory_.typing(function.parameters[i]->type, parameters[i], scope.level));
    }
    domain.push_back(all_of(function.preconditions, scope));
  }
  const Formula application = symbol.apply(parameters);
  const Formula equation = equal(application, value(function.definition.value(), scope));

  const Item* item = function.instance.item;
  std::vector<Basis>& bases = theory_.set().bases;
  bases.push_back({.item = item});
  theory_.axiom("the definition of " + std::string(item->name), {symbol},
                forall(parameters, implies(theory_.all_of(domain), equation), {{application}}),
                static_cast<std::uint32_t>(bases.size() - 1));
}

}  // namespace b17::goals
