// An item's hash digests its normal form, in which another item stands as its own hash. Inside a
// cycle it stands as its name, and each member's hash digests the normal forms of them all.
#include "items/named_hashes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "b17/support/digest.hpp"
#include "b17/support/graph.hpp"
#include "b17/support/text.hpp"
#include "items/normal_form.hpp"

namespace b17::checker {
namespace {

// The terms under one hash. A lemma's proof and a def are the implementation.
std::vector<Term> parts_under(const Item& item, bool is_impl) {
  if (is_impl && item.def) return {item.def};
  std::vector<Term> parts;
  for (const Term part : item.declaration.children()) {
    const bool is_proof =
        item.kind == Kind::Lemma && is_one_of(part.kind(), Kind::Decreases, Kind::Body);
    if (is_proof == is_impl) parts.push_back(part);
  }
  return parts;
}

std::vector<const Item*> items_named_under(const Module& module, const Item& item, bool is_impl) {
  std::vector<const Item*> named;
  std::unordered_set<const Item*> seen = {&item};
  for (const Term part : parts_under(item, is_impl)) {
    walk(part, [&](Term term) {
      const Item* other = module.meaning(term).item;
      if (other != nullptr && seen.insert(other).second) named.push_back(other);
    });
  }
  return named;
}

class NamedHasher {
 public:
  // A frozen hash leaves names out, so such an item gets a key of its own, once it is reached.
  NamedHasher(const Module& module, ItemKeys& keys) : keys_(keys), forms_(module, keys) {}

  void hash_specs(const std::vector<Item*>& items) {
    const std::vector<const Item*> reached = with_frozen_items(items);
    std::unordered_map<const Item*, std::size_t> indices;
    for (const Item* item : reached) indices.emplace(item, indices.size());
    std::vector<std::vector<std::size_t>> successors(reached.size());
    for (const Item* item : reached) {
      for (const Item* other : item->spec_mentions) {
        if (indices.contains(other)) successors[indices[item]].push_back(indices[other]);
      }
    }
    for (const std::vector<std::size_t>& component : strong_components(successors)) {
      std::vector<const Item*> cycle;
      cycle.reserve(component.size());
      for (const std::size_t index : component) cycle.push_back(reached[index]);
      hash_cycle(cycle);
    }
    for (Item* item : items) item->spec_hash = keys_.at(item);
  }

  // Bodies that call one another are proved to end together, so each hash covers them all.
  void hash_impls(const Group& group) {
    std::vector<Item*> members = group.members;
    std::erase_if(members, [](Item* item) { return !item->def && item->kind != Kind::Lemma; });
    std::vector<std::string> forms;
    forms.reserve(members.size());
    for (const Item* item : members) forms.push_back(item->spec_hash + forms_.impl(*item));
    const std::string together = digest_of_all(std::move(forms));
    for (Item* item : members) {
      item->impl_hash = "impl2:" + sha256(fmt::format("impl2:{} {}", item->spec_hash, together));
    }
  }

 private:
  // The order of items in a file is no part of their meaning.
  static std::string digest_of_all(std::vector<std::string> forms) {
    std::ranges::sort(forms);
    return sha256(join(forms, "\n"));
  }

  // The items, then all that they reach and that has no key yet.
  std::vector<const Item*> with_frozen_items(const std::vector<Item*>& items) const {
    std::vector<const Item*> reached(items.begin(), items.end());
    std::unordered_set<const Item*> seen(items.begin(), items.end());
    const auto add = [&](const std::vector<const Item*>& others) {
      for (const Item* other : others) {
        if (!keys_.contains(other) && seen.insert(other).second) reached.push_back(other);
      }
    };
    for (const Item* item : items) add(item->impl_mentions);
    for (std::size_t next = 0; next < reached.size();) add(reached[next++]->spec_mentions);
    return reached;
  }

  void hash_cycle(const std::vector<const Item*>& cycle) {
    std::vector<std::string> forms;
    forms.reserve(cycle.size());
    for (const Item* item : cycle) forms.push_back(forms_.spec(*item));
    const std::string together = digest_of_all(std::move(forms));
    for (const Item* item : cycle) {
      keys_[item] = "spec2:" + sha256(fmt::format("spec2:{} {} {}", keyword(item->kind),
                                                  item->short_name, together));
    }
  }

  ItemKeys& keys_;
  NormalForms forms_;
};

}  // namespace

void assign_named_hashes(Context& context, const std::vector<Group>& groups) {
  std::vector<Item*> items;
  for (const Group& group : groups) {
    for (Item* item : group.members) {
      item->spec_mentions = items_named_under(context.module, *item, false);
      item->impl_mentions = items_named_under(context.module, *item, true);
      items.push_back(item);
    }
  }
  NamedHasher hasher(context.module, context.knowledge.keys);
  hasher.hash_specs(items);
  for (const Group& group : groups) hasher.hash_impls(group);
}

}  // namespace b17::checker
