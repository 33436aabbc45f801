// The Methods that a trial's tree holds, where the callee depends on the receiver's type.
//
// All that a trial gives is a choice of callee, and the tree with that choice is checked afresh. So
// these rules need only find likely types, and they refuse nothing.
#include <cstddef>
#include <string_view>
#include <vector>

#include "typing/typer.hpp"

namespace b17::checker {
namespace {

Term without_borrow(Term term) {
  return is_one_of(term.kind(), Kind::Borrow, Kind::Lend) ? term[1] : term;
}

// The receiver, then the others.
std::vector<Term> arguments_of(Term method) {
  std::vector<Term> arguments = {without_borrow(method[1])};
  for (const Term argument : method.children(3)) arguments.push_back(without_borrow(argument));
  return arguments;
}

}  // namespace

void Typer::find_receivers(Context& trial, Item& item, Tree& tree, Receivers& receivers) {
  std::vector<Term> methods;
  for (const Term part : {item.declaration, item.def}) {
    if (!part) continue;
    walk(part, [&](Term term) {
      if (term.kind() == Kind::Method) methods.push_back(term);
    });
  }
  if (methods.empty()) return;
  Typer typer(trial, item, &tree);
  typer.is_trial_ = true;
  typer.read();
  typer.unknowns_.solve();
  for (const Term method : methods) {
    const Term receiver = without_borrow(method[1]);
    if (!trial.module.type_of(receiver)) continue;
    const Type type = typer.type_of(receiver);
    receivers[method[2].span().begin] = {
        .is_sequence = type.is_sequence(),
        .data = type.kind() == TypeKind::Data ? trial.facts.of(type.data()).item : nullptr};
  }
}

Type Typer::method(Term term) {
  const std::vector<Term> arguments = arguments_of(term);
  for (const Term argument : arguments) infer(argument);
  const Type receiver = type_of(arguments.front());
  if (!unknowns_.is_shapeless(receiver)) return method_result(term);
  // A later use may yet say what it is.
  const Type result = unknowns_.fresh_part(receiver);
  unknowns_.when_shaped(receiver, [=, this, mode = mode_] {
    const InMode as_then(*this, mode);
    unknowns_.relate(method_result(term), result, Relation::Same);
  });
  return result;
}

Type Typer::method_result(Term term) {
  const std::vector<Term> arguments = arguments_of(term);
  const Type receiver = type_of(arguments.front());
  const std::string_view name = term[2].text();
  const Names& names = context_.names;
  const Declared* named = names.find_value(name);
  const Declared* in_scope = named != nullptr && named->is_last_resort ? nullptr : named;
  const Declared* callee = receiver.kind() == TypeKind::Data
                               ? names.method_of(*context_.facts.of(receiver.data()).item, name)
                               : nullptr;
  if (callee == nullptr || (!callee->item->is_public && in_scope != nullptr)) callee = in_scope;
  const bool is_built_in =
      (callee == nullptr || receiver.is_sequence()) && is_built_in_function(name);
  if (is_built_in) return built_in_result(term);
  if (callee == nullptr) callee = names.extension(name);
  if (callee == nullptr) callee = named;
  if (callee == nullptr || callee->item == nullptr ||
      callee->item->parameters.size() != arguments.size())
    return invalid();

  const Item& item = *callee->item;
  const std::vector<Type> types = fresh_arguments(item.data);
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    unknowns_.relate(type_of(arguments[at]), unknowns_.substitute(item.parameters[at]->type, types),
                     in_ghost() ? Relation::Shape : Relation::Widens);
  }
  const Type result = result_of(item, types);
  return result ? result : invalid();
}

Type Typer::built_in_result(Term term) {
  const std::vector<Term> arguments = arguments_of(term);
  const Type receiver = type_of(arguments.front());
  const std::string_view name = term[2].text();
  const auto is_any = [&](auto... names) { return ((name == names) || ...); };
  if (is_any("len", "occurrences", "rank", "hash")) return rules_.integer(mode_);
  if (is_any("contains")) return rules_.boolean();
  if (is_any("pop", "last", "lookup", "push")) {
    if (receiver.arguments().empty()) return invalid();
    if (is_any("push"))
      unknowns_.relate(type_of(arguments.back()), receiver.element(), Relation::Widens);
    return receiver.arguments().back();
  }
  return receiver;
}

}  // namespace b17::checker
