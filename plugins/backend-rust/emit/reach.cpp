#include "emit/reach.hpp"

#include <unordered_set>

#include "b17/kit/analysis.hpp"

namespace b17::backend_rust {
namespace {

void add_callees(const Module& module, Term term, std::vector<const Item*>& found) {
  if (is_ghost(module, term)) return;
  if (is_one_of(term.kind(), Kind::Call, Kind::Apply)) {
    if (const Item* callee = module.meaning(term).item) found.push_back(callee);
  }
  for (const Term child : term.children()) add_callees(module, child, found);
}

void add_needs(const Module& module, const Item& item, std::vector<const Item*>& found) {
  if (item.kind == Kind::Lemma || (item.kind == Kind::GhostFn && !item.is_pure)) return;
  for (const auto* mentions : {&item.spec_mentions, &item.impl_mentions}) {
    for (const Item* other : *mentions) {
      if (other->kind == Kind::Data) found.push_back(other);
    }
  }
  if (item.body) add_callees(module, item.body, found);
  if (!is_offered(item)) return;
  // Its guard may run the defs that its `requires` applies.
  for (const Term clause : item.preconditions) {
    walk(clause, [&](Term term) {
      const Item* applied = term.kind() == Kind::Apply ? module.meaning(term).item : nullptr;
      if (applied != nullptr && applied->def) found.push_back(applied);
    });
  }
}

}  // namespace

std::vector<const Item*> emitted_items(const Module& module) {
  std::vector<const Item*> pending;
  for (const Item& item : module.items()) {
    if (!item.is_std()) pending.push_back(&item);
  }
  std::unordered_set<const Item*> reached;
  while (!pending.empty()) {
    const Item* next = pending.back();
    pending.pop_back();
    if (reached.insert(next).second) add_needs(module, *next, pending);
  }
  std::vector<const Item*> items;
  for (const Item& item : module.items()) {
    if (reached.contains(&item)) items.push_back(&item);
  }
  return items;
}

}  // namespace b17::backend_rust
