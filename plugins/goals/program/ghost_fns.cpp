// Ghost-fns: macros, or symbols with an equation that fires on each application.
#include <algorithm>
#include <string>

#include "program/translator.hpp"

namespace b17::goals {
namespace {

// Past these a macro becomes a symbol, which means the same and can't blow up.
constexpr std::size_t kMaxExpansionDepth = 24;
constexpr std::size_t kMaxExpansions = 20'000;
constexpr std::size_t kMaxUnfoldedAhead = 2'000;

std::uint32_t add_basis_on(GoalSet& set, const ir::Function& function) {
  set.bases.push_back({.item = function.instance.item});
  return static_cast<std::uint32_t>(set.bases.size() - 1);
}

bool is_seq_update(const ir::Function& function) {
  const Item& item = *function.instance.item;
  return item.origin == Origin::Core && item.name == "seq_update";
}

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
  const Formula application = symbol_for(function, expr.type).apply(arguments);
  if (theory_.encoding().costly_laws && function.group.empty() && !is_seq_update(function) &&
      application.is_ground() && unfolded_.size() < kMaxUnfoldedAhead &&
      unfolded_.insert(application).second) {
    ground_applications_.emplace_back(&function, application);
  }
  return application;
}

Symbol Translator::symbol_for(const ir::Function& function, Type result) {
  std::vector<Symbol>& layers = layers_[&function];
  if (layers.empty()) {
    std::vector<smt::SortId> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters)
      parameters.push_back(theory_.sort(parameter->type));
    const std::size_t count = function.group.empty() ? 1 : theory_.encoding().fuel + 1;
    for (std::string name(function.instance.item->name); layers.size() < count; name += '\'') {
      layers.push_back(theory_.declare(Builtin::None, name, parameters, theory_.sort(result)));
    }
    met_.push_back(&function);
  }
  if (out_of_fuel_) return layers.back();
  const bool recurses =
      defining_ != nullptr && std::ranges::count(defining_->group, function.instance.item) != 0;
  return layers[recurses ? std::min(defining_layer_ + 1, layers.size() - 1) : 0];
}

// A definition may not help to prove its own termination, nor that of a function that it rests on.
void Translator::define_functions() {
  const ir::Function& own = functions_.own();
  for (unfold_ahead(); defined_ < met_.size(); unfold_ahead()) {
    const ir::Function* function = met_[defined_++];
    if (function == &own || std::ranges::count(own.group, function->instance.item) != 0) continue;
    const std::vector<Symbol> layers = layers_.at(function);
    const std::uint32_t basis = add_basis_on(theory_.set(), *function);
    for (std::size_t layer = 0; layer < std::max<std::size_t>(layers.size() - 1, 1); ++layer) {
      define(*function, layer, basis);
    }
    if (theory_.encoding().costly_laws) theory_.compare_arguments(layers.back());
  }
}

void Translator::define(const ir::Function& function, std::size_t layer, std::uint32_t basis) {
  const std::vector<Symbol> layers = layers_.at(&function);
  Scope scope(function);
  const Formulas parameters = bind(function.parameters, scope);
  const Scope::Within inside(scope, parameters);
  if (theory_.encoding().laws && is_seq_update(function)) {
    return define_as_write(layers.front(), parameters);
  }
  defining_ = &function;
  defining_layer_ = layer;

  // Termination is proved only for arguments of the parameters' types that meet the `requires`.
  // Elsewhere a recursive equation may have no solution. Any other is a mere abbreviation.
  Formulas conditions;
  if (!function.group.empty()) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      conditions.push_back(
          theory_.typing(function.parameters[i]->type, parameters[i], scope.level));
    }
    conditions.push_back(all_of(function.preconditions, scope));
  }
  const Formula application = layers[layer].apply(parameters);
  const Formula body = value(function.definition.value(), scope);
  defining_ = nullptr;

  const Formula domain = theory_.all_of(conditions);
  Formula meaning = implies(domain, equal(application, body));
  if (layers.size() > 1)
    meaning = meaning && equal(application, layers[layer + 1].apply(parameters));
  theory_.axiom("the definition of " + std::string(function.instance.item->name), {layers[layer]},
                forall(parameters, meaning, {{application}}), basis);
  for (const Symbol symbol : layers) {
    definitions_.functions.try_emplace(symbol.id(), FunctionDefinition{parameters, domain, body});
  }
}

// `seq_update` is `set-idx`, by the law of that name, but only in range. Out of range it must stay
// free to mean what its body says: proofs under different strategies are used together.
void Translator::define_as_write(Symbol function, const Formulas& parameters) {
  const Formula sequence = parameters[0];
  const Formula in_range = below(parameters[1], theory_.length(sequence));
  const Formula application = function.apply(parameters);
  const Formula written = theory_.sequences(sequence.sort()).update.apply(parameters);
  theory_.axiom("the definition of seq_update", {function},
                forall(parameters, implies(in_range, equal(application, written)),
                       {{application}, {written}}));
  definitions_.functions.try_emplace(function.id(),
                                     FunctionDefinition{parameters, in_range, written});
}

// A solver follows a chain of definitions only some ten links deep. These equations have no depth.
void Translator::unfold_ahead() {
  while (!ground_applications_.empty()) {
    const auto [function, application] = ground_applications_.back();
    ground_applications_.pop_back();
    Scope inside(*function, application.operands(), Scope(*function));
    const Formula body = value(function->definition.value(), inside);
    theory_.state_about(application,
                        "the definition of " + std::string(function->instance.item->name),
                        equal(application, body), add_basis_on(theory_.set(), *function));
  }
}

}  // namespace b17::goals
