#include "assembly/frozen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "assembly/joining.hpp"
#include "b17/errors.hpp"
#include "b17/kit/analysis.hpp"
#include "b17/kit/contracts.hpp"
#include "b17/kit/erasure.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

constexpr std::size_t kLongestQuote = 400;

Diagnostic refusal(Term at, std::string_view problem, std::string help) {
  // A written `fn` is sugar, and so no item.
  const Term item = at.item() ? at.item() : at.parent();
  std::string word(item.head().text());
  if (item.tree().spelling() == Spelling::Infix) std::ranges::replace(word, '-', ' ');
  return diagnostic_at(
      at, std::string(kFrozenCode),
      fmt::format("the frozen {} `{}` {}", word, view::Item(item).name.text(), problem),
      std::move(help));
}

const Item* twin_in(const Module& module, const Item& item) {
  const Item* twin = item.kind == Kind::Data ? module.find_data(item.name) : module.find(item.name);
  return twin != nullptr && twin->kind == item.kind ? twin : nullptr;
}

// Older hashes leave names out, but callers tell `(granted)` from `(denied)` by name alone.
bool is_unchanged(const Item& frozen, const Item& item) {
  const bool hashes_names = frozen.declaration.tree().subset() == Subset::Two;
  return frozen.spec_hash == item.spec_hash &&
         (hashes_names || item.kind != Kind::Data ||
          print(frozen.declaration) == print(item.declaration));
}

Diagnostic changed_in_b17_2(const Item& frozen, const Item& item) {
  Diagnostic diagnostic = refusal(view::Item(item.declaration).name, "differs from the task's",
                                  "restore its contract, and all that the contract mentions");
  diagnostic.notes = contract_changes(record_contract(frozen).lines, record_contract(item).lines);
  if (item.postconditions.size() > frozen.postconditions.size()) {
    diagnostic.help += "; to promise more, put `ensures` on a `def`";
  }
  if (item.kind == Kind::Spec && !item.declaration.find(Kind::Effects)) {
    diagnostic.help += "; if its inferred effects differ, write out the task's";
  }
  return diagnostic;
}

Diagnostic changed(const Module& task, const Item& frozen, const Item& item) {
  const std::string original = print(frozen.declaration);
  for (const Item* mention : item.spec_mentions) {
    const Item* before = twin_in(task, *mention);
    if (before == nullptr || before->spec_hash == mention->spec_hash) continue;
    if (original != print(item.declaration)) break;
    return refusal(view::Item(item.declaration).name,
                   fmt::format("has changed through `{}`", mention->written_name),
                   fmt::format("restore `{}`", mention->written_name));
  }
  if (task.subset() == Subset::Two) return changed_in_b17_2(frozen, item);
  Diagnostic diagnostic = refusal(view::Item(item.declaration).name, "differs from the task's",
                                  "restore it: " + shorten(original, kLongestQuote));
  if (frozen.spec_hash != item.spec_hash) {
    diagnostic.notes = {fmt::format("its hash is {}, not {}", item.spec_hash, frozen.spec_hash)};
  }
  return diagnostic;
}

using Mentions = std::vector<std::pair<const Item*, Term>>;

void add_runtime_mentions(const Module& module, Term term, Mentions& mentions) {
  if (is_ghost(module, term)) return;
  if (const Item* item = module.meaning(term).item) mentions.emplace_back(item, term);
  for (const Term child : term.children()) add_runtime_mentions(module, child, mentions);
}

// The same text may mean other code, once a new item or a new `use` has taken over a name.
std::optional<Term> first_redirected_name(const Module& task, const Item& frozen,
                                          const Module& result, const Item& spec) {
  Mentions before;
  Mentions after;
  add_runtime_mentions(task, frozen.body, before);
  add_runtime_mentions(result, spec.body, after);
  for (const auto& mention : after) {
    const auto is_same = [&](const auto& old) {
      return old.first->name == mention.first->name &&
             old.first->spec_hash == mention.first->spec_hash;
    };
    if (std::ranges::none_of(before, is_same)) return mention.second;
  }
  return std::nullopt;
}

// With parameters and results by their position, and binders by their order.
std::string without_variable_names(const Module& module, const Item& item, Term clause) {
  std::unordered_map<const Variable*, std::size_t> numbers;
  for (const auto* variables : {&item.parameters, &item.results}) {
    for (const Variable* variable : *variables) numbers.emplace(variable, numbers.size());
  }
  return print(clause, [&](Term part) -> std::optional<std::string> {
    const Variable* variable = part.is_atom() ? module.meaning(part).variable : nullptr;
    if (variable != nullptr) {
      return fmt::format("${}", numbers.emplace(variable, numbers.size()).first->second);
    }
    if (!part.parent() || part.parent().kind() != Kind::Apply || part.index_in_parent() != 0) {
      return std::nullopt;
    }
    return fmt::format("{}:{}", part.text(), module.meaning(part.parent()).item->name);
  });
}

std::optional<Term> first_lost_promise(const Module& task, const Item& frozen, const Module& result,
                                       const Item& spec) {
  std::set<std::string> kept;
  for (const Term promise : spec.promises)
    kept.insert(without_variable_names(result, spec, promise));
  for (const Term promise : frozen.promises) {
    if (!kept.contains(without_variable_names(task, frozen, promise))) return promise;
  }
  return std::nullopt;
}

std::optional<Diagnostic> changed_code(const Module* task, const Module& result, const Item& spec) {
  const Item* frozen = task != nullptr ? twin_in(*task, spec) : nullptr;
  if (frozen == nullptr || frozen->origin != Origin::Own) {
    return diagnostic_at(view::Item(spec.declaration).name, std::string(kFrozenCode),
                         fmt::format("the spec `{}` is new, but runtime code is frozen", spec.name),
                         "add only lemmas, ghost-fns, data types and ghost statements");
  }
  if (spec.is_extern) return std::nullopt;
  std::optional<Term> change = first_runtime_change(*task, *frozen, result, spec);
  if (!change) change = first_redirected_name(*task, *frozen, result, spec);
  if (change) {
    return refusal(*change, "has other runtime code than the task's",
                   "change only invariants, measures, ghost statements and lemma calls");
  }
  const std::optional<Term> lost = first_lost_promise(*task, *frozen, result, spec);
  if (!lost) return std::nullopt;
  return refusal(view::Item(spec.def).name, "no longer promises all that the task's does",
                 fmt::format("keep its own clause `{}`", shorten(show(*lost), kLongestQuote)));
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
    const auto is_missing = [&](Kind kind) {
      return (kind != Kind::Def || mode == GradingMode::ProofOnly) && !index.twin_of(item, kind);
    };
    if (std::ranges::none_of(kinds_declared_by(item), is_missing)) continue;
    diagnostics.push_back(refusal(view::Item(item).name, "is missing from the submitted module",
                                  "copy it from the task, or submit only your own items"));
  }
  return diagnostics;
}

Diagnostics added_externs(const Tree* task, const Tree& submitted) {
  const std::optional<ItemIndex> frozen =
      task != nullptr ? std::optional(ItemIndex(*task)) : std::nullopt;
  Diagnostics diagnostics;
  for (const Term item : view::Module(submitted.root()).items) {
    if (!view::is_marked(item, "extern")) continue;
    const Term twin = frozen ? frozen->twin_of(item, item.kind()) : Term();
    if (twin && view::is_marked(twin, "extern")) continue;
    const Term name = view::Item(item).name;
    diagnostics.push_back(diagnostic_at(
        name, std::string(kFrozenCode),
        fmt::format("`{}` is `extern`, and a submission can't add an assumption", name.text()),
        "delete `extern`, and give it a body"));
  }
  return diagnostics;
}

Diagnostics changed_items(const Module* task, const Module& result, GradingMode mode) {
  Diagnostics diagnostics;
  for (const Item* frozen : task != nullptr ? task->own_items() : std::vector<const Item*>()) {
    const Item* item = twin_in(result, *frozen);
    if (item == nullptr) throw Fault(fmt::format("assembling lost `{}`", frozen->name));
    if (!is_unchanged(*frozen, *item)) diagnostics.push_back(changed(*task, *frozen, *item));
  }
  for (const Item* item : result.own_items()) {
    if (item->kind != Kind::Spec) continue;
    if (mode == GradingMode::ProofOnly) {
      if (auto change = changed_code(task, result, *item))
        diagnostics.push_back(std::move(*change));
    } else if (item->is_main && (task == nullptr || twin_in(*task, *item) == nullptr)) {
      diagnostics.push_back(diagnostic_at(view::Item(item->declaration).name,
                                          std::string(kFrozenCode),
                                          "only the task says where its program starts",
                                          "delete this `main`, or give it another name"));
    }
  }
  sort_by_position(diagnostics);
  return diagnostics;
}

}  // namespace b17::referee
