// Applied functions: macros, or symbols with an equation that fires on each application.
#include <algorithm>
#include <string>

#include "program/translator.hpp"

namespace b17::goals {
namespace {

// Past these a macro becomes a symbol, which means the same and can't blow up.
constexpr std::size_t kMaxExpansionDepth = 24;
constexpr std::size_t kMaxExpansions = 20'000;
constexpr std::size_t kMaxUnfoldedAhead = 2'000;

// A named number or literal. Its value says all that its type would, and rests on no goal.
bool is_plain_constant(const ir::Expr& value) {
  using enum ir::Op;
  if (value.as<ir::Number>() != nullptr || value.as<ir::Boolean>() != nullptr) return true;
  const auto* operation = value.as<ir::Operation>();
  return operation != nullptr && !operation->check &&
         is_one_of(operation->op, Text, Sequence, Construct, Convert, Clone) &&
         std::ranges::all_of(operation->operands, is_plain_constant);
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
  const Item& item = *function.instance.item;
  if (item.declaration.tree().subset() == Subset::Two) {
    return function.parameters.empty() && function.definition && !item.is_opaque &&
           function.postconditions.empty() && is_plain_constant(*function.definition);
  }
  if (!function.definition) return false;
  return !has_feature(module().subset(), Feature::GhostFnSymbols) || function.parameters.empty() ||
         (item.origin == Origin::Core && item.name == "in_i64") || &item == module().find("in_i64");
}

Formula Translator::translate(const ir::Expr& expr, const ir::Apply& apply, Scope& scope) {
  const auto first_goal = static_cast<std::uint32_t>(theory_.set().goals.size());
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
  const Formula result = application(function, arguments);
  if (!scope.checks() || scope.level > 0) need_contract(function);
  if (theory_.encoding().is_b17_2 && scope.observer != nullptr) {
    scope.observer->applied(expr, arguments, result, scope, first_goal);
  }
  if (theory_.encoding().costly_laws && function.group.empty() && !is_seq_update(function) &&
      function.definition && !function.instance.item->is_opaque && result.is_ground() &&
      unfolded_.size() < kMaxUnfoldedAhead && unfolded_.insert(result).second) {
    ground_applications_.emplace_back(&functions_.representative(function), result);
  }
  return result;
}

const std::vector<Symbol>& Translator::layers_of(const ir::Function& instance) {
  const ir::Function& function = functions_.representative(instance);
  std::vector<Symbol>& layers = layers_[&function];
  if (!layers.empty()) return layers;
  std::vector<smt::SortId> parameters;
  parameters.reserve(function.parameters.size());
  for (const Variable* parameter : function.parameters)
    parameters.push_back(theory_.sort(parameter->type));
  const smt::SortId result = theory_.sort(functions_.result_type(function));
  const bool unfolds = function.definition && !function.group.empty();
  const std::size_t count = unfolds ? theory_.encoding().fuel + 1 : 1;
  for (std::string name(function.instance.item->name); layers.size() < count; name += '\'') {
    layers.push_back(theory_.declare(Builtin::None, name, parameters, result));
  }
  met_.push_back(&function);
  return layers;
}

Formula Translator::application(const ir::Function& function, const Formulas& arguments) {
  const std::vector<Symbol>& layers = layers_of(function);
  if (out_of_fuel_) return layers.back().apply(arguments);
  const bool recurses =
      defining_ != nullptr && std::ranges::count(defining_->group, function.instance.item) != 0;
  return layers[recurses ? std::min(defining_layer_ + 1, layers.size() - 1) : 0].apply(arguments);
}

Formula Translator::revealed(const Item& function) {
  const auto [known, is_new] = reveals_.try_emplace(&function);
  if (is_new) {
    known->second = theory_.constant(smt::kBool, "reveal " + std::string(function.name));
    definitions_.reveals.push_back(known->second);
  }
  return known->second;
}

void Translator::define_functions() {
  for (unfold_ahead(); defined_ < met_.size() || contracts_stated_ < contracts_.size();
       unfold_ahead()) {
    if (defined_ < met_.size()) {
      define_layers(*met_[defined_++]);
    } else {
      state_contract(*contracts_[contracts_stated_++]);
    }
  }
}

// A definition may not help to prove its own termination, nor that of a function that it rests on.
void Translator::define_layers(const ir::Function& function) {
  if (functions_.is_in_own_group(function)) return;
  const std::vector<Symbol> layers = layers_.at(&function);
  if (function.definition) {
    const std::uint32_t basis = definitions_.bases.emplace_back(add_basis_on(function));
    for (std::size_t layer = 0; layer < std::max<std::size_t>(layers.size() - 1, 1); ++layer) {
      define(function, layer, basis);
    }
  }
  if (theory_.encoding().costly_laws) theory_.compare_arguments(layers.back());
}

void Translator::define(const ir::Function& function, std::size_t layer, std::uint32_t basis) {
  const std::vector<Symbol> layers = layers_.at(&function);
  Scope scope(function);
  const Formulas parameters = bind(function.parameters, scope);
  const Scope::Within inside(scope, parameters);
  if (theory_.encoding().laws && is_seq_update(function)) {
    return define_as_write(layers.front(), parameters);
  }
  const Item& item = *function.instance.item;
  const Formula application = layers[layer].apply(parameters);
  Formula domain = theory_.truth(!item.is_opaque);
  if (item.is_opaque && reveals_.contains(&item)) domain = reveals_.at(&item);

  Formula body = application;
  if (domain.op() != smt::Op::False) {
    defining_ = &function;
    defining_layer_ = layer;
    // Termination is proved only for arguments of the parameters' types that meet the `requires`.
    // Elsewhere a recursive equation may have no solution. Any other is a mere abbreviation.
    if (!function.group.empty()) domain = domain && admits(function, scope);
    body = value(function.definition.value(), scope);
    defining_ = nullptr;
  }
  Formula meaning = triggers_.assumed(implies(domain, equal(application, body)));
  if (layers.size() > 1)
    meaning = meaning && equal(application, layers[layer + 1].apply(parameters));
  theory_.axiom("the definition of " + std::string(item.name), {layers[layer]},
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
                        triggers_.assumed(equal(application, body)), add_basis_on(*function));
  }
}

}  // namespace b17::goals
