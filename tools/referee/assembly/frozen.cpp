#include "assembly/frozen.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <utility>

#include "assembly/joining.hpp"
#include "b17/errors.hpp"
#include "b17/kit/erasure.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

constexpr std::size_t kLongestQuote = 400;

Diagnostic refusal(Term at, std::string_view problem, std::string help) {
  const Term item = at.item();
  return diagnostic_at(at, std::string(kFrozenCode),
                       fmt::format("the frozen {} `{}` {}", keyword(item.kind()),
                                   view::Item(item).name.text(), problem),
                       std::move(help));
}

const Item* twin_in(const Module& module, const Item& item) {
  const Item* twin = item.kind == Kind::Data ? module.find_data(item.name) : module.find(item.name);
  return twin != nullptr && twin->kind == item.kind ? twin : nullptr;
}

// Hashes leave names out, but callers tell `(granted)` from `(denied)` by name alone.
bool is_unchanged(const Item& frozen, const Item& item) {
  return frozen.spec_hash == item.spec_hash &&
         (item.kind != Kind::Data || print(frozen.declaration) == print(item.declaration));
}

Diagnostic changed(const Module& task, const Item& frozen, const Item& item) {
  const std::string original = print(frozen.declaration);
  for (const Item* mention : item.spec_mentions) {
    const Item* before = twin_in(task, *mention);
    if (before == nullptr || before->spec_hash == mention->spec_hash) continue;
    if (original != print(item.declaration)) break;
    return refusal(view::Item(item.declaration).name,
                   fmt::format("has changed through `{}`", mention->name),
                   fmt::format("restore `{}`", mention->name));
  }
  Diagnostic diagnostic = refusal(view::Item(item.declaration).name, "differs from the task's",
                                  "restore it: " + shorten(original, kLongestQuote));
  if (frozen.spec_hash != item.spec_hash) {
    diagnostic.notes = {fmt::format("its hash is {}, not {}", item.spec_hash, frozen.spec_hash)};
  }
  return diagnostic;
}

std::optional<Diagnostic> changed_code(const Module& task, const Module& result, const Item& spec) {
  const Item* frozen = twin_in(task, spec);
  if (frozen == nullptr) {
    return diagnostic_at(view::Item(spec.declaration).name, std::string(kFrozenCode),
                         fmt::format("the spec `{}` is new, but runtime code is frozen", spec.name),
                         "add only lemmas, ghost-fns, data types and ghost statements");
  }
  const std::optional<Term> change = first_runtime_change(task, *frozen, result, spec);
  if (!change) return std::nullopt;
  return refusal(*change, "has other runtime code than the task's",
                 "change only invariants, measures, ghost statements and lemma calls");
}

}  // namespace

Diagnostic restated(Term item) {
  return refusal(view::Item(item).name, "is stated again",
                 "delete this: bare items are added to the task's");
}

Diagnostics missing_items(const Tree& task, const Tree& submitted, GradingMode mode) {
  const ItemIndex index(submitted);
  Diagnostics diagnostics;
  for (const Term item : view::Module(task.root()).items) {
    if (item.kind() == Kind::Def && mode == GradingMode::CodeAndProof) continue;
    if (index.twin_of(item)) continue;
    diagnostics.push_back(refusal(view::Item(item).name, "is missing from the submitted module",
                                  "copy it from the task, or submit only your own items"));
  }
  return diagnostics;
}

Diagnostics changed_items(const Module& task, const Module& result, GradingMode mode) {
  Diagnostics diagnostics;
  for (const Item* frozen : task.own_items()) {
    const Item* item = twin_in(result, *frozen);
    if (item == nullptr) throw Fault(fmt::format("assembling lost `{}`", frozen->name));
    if (!is_unchanged(*frozen, *item)) diagnostics.push_back(changed(task, *frozen, *item));
  }
  if (mode == GradingMode::ProofOnly) {
    for (const Item* item : result.own_items()) {
      if (item->kind != Kind::Spec) continue;
      if (auto change = changed_code(task, result, *item))
        diagnostics.push_back(std::move(*change));
    }
  }
  sort_by_position(diagnostics);
  return diagnostics;
}

}  // namespace b17::referee
