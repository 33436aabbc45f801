#include "items/costs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/views.hpp"

namespace b17::checker {
namespace {

// An S-expression has no `fn`. There it is a spec and a def that `fmt --to babel` would join.
bool is_written_in_one_piece(const Item& item) {
  if (!item.def) return item.is_pure;
  // A tool's copy of an infix module may have either part in its canonical text.
  const auto is_as_written = [](Term part) { return !part.written().starts_with('('); };
  if (is_as_written(item.declaration) && is_as_written(item.def))
    return item.def.span().begin == item.declaration.span().begin;
  return item.def.index_in_parent() == item.declaration.index_in_parent() + 1 &&
         item.promises.empty();
}

bool goes_by_size(Context& context, Term term) {
  using enum Kind;
  const auto is_large = [&](Term value) {
    const Type type = context.module.type_of(value);
    return type && (type.is_sequence() || context.facts.is_moving(type));
  };
  if (is_one_of(term.kind(), Text, Apply))
    return context.module.meaning(term).takes && is_large(term);
  return is_one_of(term.kind(), Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, In, Clone,
                   Hash, Repeat) &&
         std::ranges::any_of(term.operands(), is_large);
}

// A panic gives no results, and gives back nothing that was lent.
void check_read_on_entry(Context& context, const Item& item, Term term, bool is_old) {
  const Variable* variable =
      term.kind() == Kind::Variable ? context.module.meaning(term).variable : nullptr;
  const bool is_result = variable != nullptr && variable->role == Variable::Role::Result;
  const bool is_lent = variable != nullptr && variable->holding == Holding::Lent && !is_old;
  if (is_result || is_lent) {
    const std::string on_entry =
        fmt::format(fmt::runtime(spelt(term, "old({})", "(old-of {})")), term.written());
    Diagnostic& diagnostic = context.reporter.error(
        term, kWrongType,
        fmt::format("`{}` may panic, so its `cost` can't read {} as it is on return", item.name,
                    quoted(term)),
        is_lent ? fmt::format("write `{}`, its value on entry", on_entry)
                : "bound it by the parameters, since a panic gives no result");
    if (is_lent) diagnostic.suggestions.push_back(replacing(term, on_entry));
  }
  for (const Term child : term.children()) {
    check_read_on_entry(context, item, child, is_old || term.kind() == Kind::Old);
  }
}

}  // namespace

void note_cost_facts(Context& context, Item& item) {
  item.is_one_piece = is_written_in_one_piece(item);
  if (!item.body || !(item.def || item.is_pure)) return;
  walk(item.body, [&](Term term) {
    if (goes_by_size(context, term)) context.module.annotate(term).by_size = true;
  });
}

void check_cost(Context& context, const Item& item) {
  if (!item.cost) return;
  if (item.effects.diverge) {
    context.reporter.error(
        item.cost.parent(), kMissingEffect,
        fmt::format("`{}` has the effect `diverge`, so it can't have a `cost`", item.name),
        "a bound says that it ends: remove the bound, or do without `diverge`, in its callees too");
  } else if (item.effects.panic) {
    check_read_on_entry(context, item, item.cost, false);
  }
}

}  // namespace b17::checker
