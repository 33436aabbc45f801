// What a call or an application names, and whether it may stand where it does.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "b17/support/text.hpp"
#include "types/written_types.hpp"
#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

// The first argument of a call that was written as a method, or else no term.
Term receiver_of(Term callee) {
  const Term call = callee.parent();
  if (!is_one_of(call.kind(), Kind::Call, Kind::Apply)) return {};
  const Terms arguments = view::Call(call).arguments;
  return !arguments.empty() && arguments[0].span().begin < callee.span().begin ? arguments[0]
                                                                               : Term();
}

}  // namespace

// For a call whose callee is unknown. Gives whether its receiver explains that, and then salvages
// the arguments.
bool Typer::lacks_method(Term call) {
  const auto [name, arguments] = view::Call(call);
  const Term receiver = receiver_of(name);
  if (!receiver || receiver.kind() == Kind::Lend ||
      context_.names.find_value(name.text()) != nullptr)
    return false;
  const Type type = unknowns_.find(infer(receiver));
  const Item* data = type.kind() == TypeKind::Data ? context_.facts.of(type.data()).item : nullptr;
  if (data != nullptr && !data->module.empty() && &data->declaration.tree() != &call.tree()) {
    context_.names.report_unknown_method(name, *data);
  } else if (!is_invalid(type)) {
    callee_named(name);
  }
  salvage(call.children(receiver.index_in_parent() + 1));
  return true;
}

// Null if it has been reported.
const Declared* Typer::callee_named(Term name) {
  if (const Declared* declared = context_.names.find_value(name.text())) {
    if (declared->clashes || !context_.names.can_see(*declared, name)) return nullptr;
    return declared;
  }
  const std::string message = fmt::format("there is no function or constructor {}", quoted(name));
  if (context_.names.explain_unknown(Sort::Value, name, static_cast<bool>(receiver_of(name))))
    return nullptr;
  if (scope_.find(name.text()) != nullptr) {
    error(name, kWrongType, fmt::format("{} is a variable, and takes no arguments", quoted(name)),
          spelt(name, "to read an element, write `v[i]`", "to read an element, use `idx`"));
  } else if (const auto advice = advice_for_function(name.text()); advice && is_infix(name)) {
    error(name, kBadName, message, std::string(*advice));
  } else {
    context_.reporter.unknown_name(
        name, kBadName, message, "declare it as an item of this module", [&] {
          NameList names = context_.names.values_of(Kind::Spec, Kind::Lemma);
          for (const auto each : context_.names.values_of(Kind::GhostFn, Kind::Data))
            names.push_back(each);
          return names;
        });
  }
  return nullptr;
}

Type Typer::application(Term term, Type guide) {
  const auto [name, arguments] = view::Call(term);
  if (lacks_method(term)) return invalid();
  const Declared* declared = callee_named(name);
  if (declared != nullptr) {
    const Item& callee = *declared->item;
    if (callee.kind == Kind::Data) return construct(term, *declared, guide);
    if (callee.kind == Kind::GhostFn && !callee.is_pure && !in_ghost() && !is_trial_) {
      return ghost_only(term, fmt::format("the ghost function {}", quoted(name)));
    }
    if (may_apply(term, callee)) return invoke(term, callee);
    const InMode its_own(*this, callee.kind == Kind::Lemma ? Mode::Ghost : mode_);
    salvage(arguments);
  } else {
    salvage(arguments);
  }
  return invalid();
}

bool Typer::may_apply(Term term, const Item& callee) {
  if (callee.kind == Kind::GhostFn) return true;
  const auto is_lent = [](const Variable* each) { return each->holding == Holding::Lent; };
  if (callee.results.empty()) {
    error(term.head(), kWrongType, fmt::format("`{}` gives no value", callee.written_name),
          "call it as a statement of its own");
  } else if ((in_ghost() || item_.is_pure) && std::ranges::any_of(callee.parameters, is_lent)) {
    error(term, kRuntimeInLemma,
          fmt::format("`{}` writes to an argument, so {} can't apply it", callee.written_name,
                      in_ghost() ? "ghost code" : "a pure function"),
          "say what it does with a ghost function, in its `ensures`, and apply that");
  } else {
    return true;
  }
  return false;
}

// A Call. Gives the spec or lemma, or null after an error about that.
const Item* Typer::call(Term term) {
  const auto [name, arguments] = view::Call(term);
  if (lacks_method(term)) return nullptr;
  const Declared* declared = callee_named(name);
  const Kind kind = declared == nullptr ? Kind::Def : declared->item->kind;
  const bool quantified = term.parent().kind() == Kind::ForallStmt;
  if (kind == Kind::Lemma || (kind == Kind::Spec && !in_ghost())) {
    const InMode its_own(*this, kind == Kind::Lemma ? Mode::Ghost : mode_);
    invoke(term, *declared->item);
    return declared->item;
  }
  if (kind == Kind::Spec && !quantified) {
    error(term, kRuntimeInLemma,
          fmt::format("ghost code never runs, so it can't call {}", quoted(name)),
          "call it in runtime code; ghost code can only use the result of a spec without effects");
  } else if (declared != nullptr) {
    error(name, kWrongType,
          fmt::format("{} is {}, and can't be called like this", quoted(name), declared->what()),
          quantified ? "the `forall` statement calls a lemma; claim a fact with `assert`"
                     : "use its value in an expression");
  }
  salvage(arguments);
  return nullptr;
}

// Gives the type of the result, or no type if there is none.
Type Typer::invoke(Term term, const Item& callee) {
  const Terms arguments = view::Call(term).arguments;
  if (!has_arguments(term, callee.parameters.size(), [&] { return heading_of(callee, term); })) {
    return invalid();
  }
  annotate(term).item = &callee;
  std::vector<Type> types;
  if (in_ghost()) {
    for (const Variable* parameter : callee.parameters) types.push_back(parameter->type);
    types = pass_in_ghost(arguments, types, callee.data);
  } else {
    types = fresh_arguments(callee.data);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Variable& parameter = *callee.parameters[i];
      pass(arguments[i], parameter, unknowns_.substitute(parameter.type, types));
    }
  }
  if (!types.empty()) annotate(term).type_arguments = unknowns_.make(TypeKind::Tuple, types);
  return annotate(term).type = result_of(callee, types);
}

Type Typer::result_of(const Item& callee, const std::vector<Type>& types) {
  if (callee.result_type) return unknowns_.substitute(callee.result_type, types);
  std::vector<Type> results;
  results.reserve(callee.results.size());
  for (const Variable* result : callee.results)
    results.push_back(unknowns_.substitute(result->type, types));
  if (results.size() > 1) return unknowns_.make(TypeKind::Tuple, results);
  return results.empty() ? Type() : results.front();
}

Type Typer::construct(Term term, const Declared& declared, Type guide) {
  const Terms values = view::Call(term).arguments;
  const DataType& data = declared.item->data;
  const DataConstructor& constructor = data.constructors[declared.constructor];
  if (!in_ghost() && !context_.facts.of(data).traits.runtime) {
    return ghost_only(term, fmt::format("a value of the ghost type `{}`", data.written_name));
  }
  if (!context_.names.can_open(*declared.item, term.head())) {
    salvage(values);
    return invalid();
  }
  if (!has_arguments(term, constructor.fields.size(),
                     [&] { return shape_of(constructor, term); })) {
    return invalid();
  }
  annotate(term).item = declared.item;
  annotate(term).constructor = declared.constructor;
  std::vector<Type> types;
  if (in_ghost()) {
    for (const DataField& field : constructor.fields) types.push_back(field.type);
    types = pass_in_ghost(values, types, data);
  } else {
    const bool is_guided = guide && guide.kind() == TypeKind::Data && &guide.data() == &data;
    types = is_guided ? guide.arguments() : fresh_arguments(data);
    for (std::size_t i = 0; i < values.size(); ++i) {
      expect(values[i], unknowns_.substitute(constructor.fields[i].type, types));
    }
  }
  later([=, this] { holds_no_ghost_in_vector(context_, term, type_of(term)); });
  return unknowns_.instance(data, std::move(types));
}

// Reports a wrong number of arguments, and salvages them.
bool Typer::has_arguments(Term term, std::size_t count, const std::function<std::string()>& shape) {
  const auto [name, arguments] = view::Call(term);
  if (arguments.size() == count) return true;
  context_.reporter.wrong_count(
      term, fmt::format("{} takes {}", quoted(name), count_of(count, "argument")), arguments.size(),
      fmt::format("it is `{}`", shape()));
  salvage(arguments);
  return false;
}

}  // namespace b17::checker
