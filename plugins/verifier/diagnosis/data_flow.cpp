#include "diagnosis/data_flow.hpp"

#include <ranges>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"

namespace b17::verifier {
namespace {

// The value, call or match subject that gives a variable its first value, if any does.
Term first_value(const Variable& variable) {
  if (variable.role != Variable::Role::Local && variable.role != Variable::Role::Pattern) return {};
  for (Term term = variable.declaration; term != term.item(); term = term.parent()) {
    const Kind kind = term.kind();
    if (is_one_of(kind, Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut)) {
      return view::Let(term).value;
    }
    if (is_one_of(kind, Kind::LetCall, Kind::LetMutCall)) return view::LetCall(term).call;
    if (is_one_of(kind, Kind::Match, Kind::MatchStmt)) return view::Match(term).subject;
    if (is_one_of(kind, Kind::Unpack, Kind::GhostUnpack)) return view::Unpack(term).value;
    if (is_one_of(kind, Kind::For, Kind::ForEach)) return view::For(term).source;
    if (kind == Kind::Obtain) return term;
  }
  return {};
}

}  // namespace

const Item* spec_called_by(const Module& module, Term term) {
  if (term.kind() == Kind::Try) term = view::Unary(term).operand;
  const Item* callee =
      is_one_of(term.kind(), Kind::Call, Kind::Apply) ? module.meaning(term).item : nullptr;
  return callee != nullptr && callee->kind == Kind::Spec ? callee : nullptr;
}

VariableSet variables_in(const Module& module, Term term) {
  VariableSet variables;
  walk(term, [&](Term each) {
    if (each.kind() == Kind::Variable) variables.insert(&module.variable(each));
  });
  return variables;
}

DataFlow::DataFlow(const Module& module, const Item& item)
    : module_(module), item_(item), sources_(item.variables.size()), roots_(item.variables.size()) {
  for (const auto& variable : item.variables) {
    const Term value = first_value(*variable);
    if (value) sources_[variable->slot].push_back(value);
    VariableSet& roots = roots_[variable->slot];
    if (value && !variable->is_mutable) roots = roots_of(value);
    if (roots.empty() && variable->role != Variable::Role::Binder) roots.insert(variable.get());
  }
  if (!item.body) return;
  for (const Term write : writes_in(item.body)) {
    // What a callee stores in a lent place comes from all of its arguments.
    sources_[written_variable(module, write).slot].push_back(
        write.kind() == Kind::Lend ? write.parent() : write);
  }
}

VariableSet DataFlow::roots_of(Term term) const {
  VariableSet roots;
  for (const Variable* variable : variables_in(module_, term)) {
    roots.insert(roots_[variable->slot].begin(), roots_[variable->slot].end());
  }
  return roots;
}

VariableSet DataFlow::flowing_into(std::vector<Term> terms) const {
  VariableSet reached;
  while (!terms.empty()) {
    const Term term = terms.back();
    terms.pop_back();
    for (const Variable* variable : variables_in(module_, term)) {
      const std::vector<Term>& sources = sources_[variable->slot];
      if (reached.insert(variable).second)
        terms.insert(terms.end(), sources.begin(), sources.end());
    }
  }
  return reached;
}

const Item* DataFlow::last_callee(const VariableSet& variables) const {
  for (const auto& variable : std::views::reverse(item_.variables)) {
    const Term value = variables.contains(variable.get()) ? first_value(*variable) : Term();
    if (const Item* callee = value ? spec_called_by(module_, value) : nullptr) return callee;
    if (!variables.contains(variable.get())) continue;
    for (const Term source : std::views::reverse(sources_[variable->slot])) {
      if (const Item* callee = spec_called_by(module_, source)) return callee;
    }
  }
  return nullptr;
}

}  // namespace b17::verifier
