// What the users of a B17-2 function need: its parameters, results, effects and marks.
#include <fmt/core.h>

#include <cstddef>
#include <vector>

#include "b17/views.hpp"
#include "names/scope.hpp"
#include "passes.hpp"
#include "types/type_parameters.hpp"
#include "types/written_types.hpp"
#include "typing/generics.hpp"
#include "typing/typer.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

bool has_code(const Item& item) { return item.kind == Kind::Spec || item.is_pure; }

const Variable* add_parameter(Context& context, Item& item, Term binding) {
  const auto [name, written] = view::Binding(binding);
  const bool runs = has_code(item);
  const bool lent = written.kind() == Kind::RefMutType;
  const bool borrowed = lent || written.kind() == Kind::RefType;
  const Term inner = borrowed ? view::Unary(written).operand : written;
  const bool is_slice = borrowed && inner.kind() == Kind::SliceType;
  Type type = resolve_type(context, is_slice ? view::Unary(inner).operand : inner,
                           runs ? TypeUse::Runtime : TypeUse::Ghost, &item.data);
  if (is_slice) type = context.rules.make(runs ? TypeKind::Slice : TypeKind::Seq, {type});
  context.module.annotate(inner).type = context.module.annotate(written).type = type;

  Variable& variable = add_variable(context.module, item, name, type, Variable::Role::Parameter,
                                    runs ? Mode::Runtime : Mode::Ghost);
  variable.is_mutable = lent;
  if (lent && item.kind != Kind::Spec) {
    context.reporter.error(
        written, kMisplacedSlice,
        fmt::format("`{}` writes nothing, so it can't take {}", item.name, quoted(written)),
        "take the value itself, and give the new value back");
  } else if (borrowed && runs) {
    variable.holding = lent ? Holding::Lent : Holding::Borrowed;
  }
  return &variable;
}

void add_results(Context& context, Item& item) {
  const TypeUse use = has_code(item) ? TypeUse::Runtime : TypeUse::Ghost;
  if (item.kind == Kind::GhostFn) {
    item.result_type =
        resolve_type(context, view::Signature(item.declaration).result, use, &item.data);
  }
  const Term returns = item.declaration.find(Kind::Returns);
  if (!returns) return;
  for (const Term binding : returns.operands()) {
    const auto [name, written] = view::Binding(binding);
    const Type type =
        item.result_type ? item.result_type : resolve_type(context, written, use, &item.data);
    context.module.annotate(written).type = type;
    item.results.push_back(&add_variable(context.module, item, name, type, Variable::Role::Result,
                                         has_code(item) ? Mode::Runtime : Mode::Ghost));
  }
}

void declare_function(Context& context, Item& item) {
  const Term declaration = item.declaration;
  item.is_constant = declaration.head().text() == "const";
  item.is_pure = item.is_constant || declaration.head().text() == "pure-fn";
  read_clauses(item);
  if (item.kind != Kind::Spec &&
      (item.is_extern ? item.body || item.is_pure || item.kind == Kind::Lemma : !item.body)) {
    context.reporter.error(
        view::Item(declaration).name, kWrongType,
        item.is_extern ? "what is extern is a spec, a data type, or a ghost function with no body"
                       : "only an extern function has no body",
        "either remove `extern` and give it a body, or the reverse");
  }
  declare_type_parameters(context, item);
  for (const Term binding : view::Signature(declaration).parameters) {
    item.parameters.push_back(add_parameter(context, item, binding));
  }
  add_results(context, item);
  for (Demands& demands : context.facts.of(item.data).demands) demands.runtime = has_code(item);
  for (const auto& variable : item.variables) note_demands(context, variable->type);
  if (item.result_type) note_demands(context, item.result_type);
}

}  // namespace

Receivers find_receivers(Context& trial, const std::vector<Item*>& functions, Tree& tree) {
  for (Item* item : functions) declare_function(trial, *item);
  Receivers receivers;
  for (Item* item : functions) Typer::find_receivers(trial, *item, tree, receivers);
  return receivers;
}

void type_functions(Context& context, const std::vector<Item*>& functions, Tree* own) {
  for (Item* item : functions) declare_function(context, *item);
  for (Item* item : functions) Typer(context, *item, own).check();
}

}  // namespace b17::checker
