// Ghost-fns: macros, or symbols with an equation that fires on each application.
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
bool Translator::expands(const Item& function) const {
  if (function.recursive || expansion_depth_ >= kMaxExpansionDepth || expansions_ >= kMaxExpansions)
    return false;
  return module_.subset() == Subset::Zero || function.parameters.empty() ||
         &function == module_.find("in_i64");
}

Formula Translator::apply(const Item& function, const Formulas& arguments, const Scope& scope) {
  if (expands(function)) {
    Scope inside(function, arguments, scope);
    inside.observer = nullptr;
    ++expansions_;
    ++expansion_depth_;
    const Formula body = value(function.body[1], inside);
    --expansion_depth_;
    return body;
  }
  const auto [known, is_new] = functions_.try_emplace(&function);
  if (is_new) {
    std::vector<smt::SortId> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters)
      parameters.push_back(theory_.sort(parameter->type));
    known->second = theory_.declare(Builtin::None, std::string(function.name),
                                    std::move(parameters), theory_.sort(function.result_type));
    met_.push_back(&function);
  }
  return known->second.apply(arguments);
}

void Translator::define_functions(const Item* withheld) {
  while (defined_ < met_.size()) {
    const Item* function = met_[defined_++];
    if (function != withheld) define(*function, functions_.at(function));
  }
}

void Translator::define(const Item& function, Symbol symbol) {
  Scope scope(function);
  const Formulas parameters = bind(function.declaration[2], scope);
  const Scope::Within inside(scope, parameters);

  // Termination is proved only for arguments of the parameters' types that meet the `requires`.
  // Elsewhere a recursive equation may have no solution. Any other is a mere abbreviation.
  Formulas domain;
  if (function.recursive) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      domain.push_back(theory_.typing(function.parameters[i]->type, parameters[i], scope.level));
    }
    domain.push_back(all_of(function.preconditions, scope));
  }
  const Formula application = symbol.apply(parameters);
  const Formula equation = equal(application, value(function.body[1], scope));

  std::vector<Basis>& bases = theory_.set().bases;
  bases.push_back({.item = &function});
  theory_.axiom("the definition of " + std::string(function.name), {symbol},
                forall(parameters, implies(theory_.all_of(domain), equation), {{application}}),
                static_cast<std::uint32_t>(bases.size() - 1));
}

}  // namespace b17::goals
