// What is known of an application from its function's contract and result type.
#include <algorithm>
#include <string>

#include "program/translator.hpp"

namespace b17::goals {

Formulas Translator::conditions_of(const ir::Function& function, Scope& inside) {
  Formulas conditions;
  for (const Variable* parameter : function.parameters) {
    conditions.push_back(
        theory_.typing(parameter->type, inside.values[parameter->slot], inside.level));
  }
  conditions.push_back(all_of(function.preconditions, inside));
  return conditions;
}

Formulas Translator::results_in(const ir::Function& function, Formula application) {
  Formulas results(function.results.size(), application);
  for (std::uint32_t i = 0; results.size() > 1 && i < results.size(); ++i) {
    results[i] = application.field(0, i);
  }
  return results;
}

Formulas Translator::promises(const ir::Function& function, Formula application, Scope& inside) {
  const Formulas results = results_in(function, application);
  for (std::size_t i = 0; i < results.size(); ++i) {
    inside.values[function.results[i]->slot] = results[i];
  }
  Formulas facts = values(function.postconditions, inside);
  facts.insert(facts.begin(),
               theory_.typing(functions_.result_type(function), application, inside.level));
  return facts;
}

// Within the item's own group a contract is no axiom, or it would help to prove itself.
void Translator::need_contract(const ir::Function& function) {
  if (!theory_.encoding().is_b17_2 || functions_.is_in_own_group(function) || is_sealed_) return;
  if (std::ranges::count(contracts_, &function) == 0) contracts_.push_back(&function);
}

void Translator::state_contract(const ir::Function& function) {
  const Item& item = *function.instance.item;
  Scope scope(function);
  const Formulas parameters = bind(function.parameters, scope);
  const Scope::Within inside(scope, parameters);
  // Each layer equals the last, whose applications start no unfolding.
  const Symbol last = layers_of(function).back();
  const Formula application = last.apply(parameters);
  defining_ = &function;
  defining_layer_ = theory_.encoding().fuel;
  const Formula promised = theory_.all_of(promises(function, application, scope));
  const bool says_nothing = promised.op() == smt::Op::True;
  const Formula contract = says_nothing ? promised : implies(admits(function, scope), promised);
  defining_ = nullptr;
  if (says_nothing) return;
  theory_.axiom("the contract of " + std::string(item.name), {last},
                forall(parameters, triggers_.assumed(contract), {{application}}),
                add_basis_on(function));
}

std::uint32_t Translator::add_basis_on(const ir::Function& function) const {
  const Item* item = function.instance.item;
  theory_.set().bases.push_back({.item = item, .must_return = item->kind == Kind::Spec});
  return static_cast<std::uint32_t>(theory_.set().bases.size() - 1);
}

}  // namespace b17::goals
