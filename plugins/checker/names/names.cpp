#include "names/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/views.hpp"

namespace b17::checker {

std::string_view Declared::what() const {
  if (item == nullptr) return "a def";
  switch (as_item(item->kind)) {
    case ItemKind::Spec:
      return is_infix(name) ? "a function" : "a spec";
    case ItemKind::Lemma:
      return "a lemma";
    case ItemKind::GhostFn:
      if (item->declaration.head().text() == "const") return "a constant";
      if (item->declaration.head().text() == "pure-fn") return "a pure function";
      return is_infix(name) ? "a ghost function" : "a ghost-fn";
    case ItemKind::Data:
      return name.parent() == item->declaration ? "a data type" : "a constructor";
    case ItemKind::Def:
      break;
  }
  return "a def";
}

bool Declared::gives_way() const {
  return is_last_resort ||
         (item != nullptr && item->module.empty() && name.tree().subset() == Subset::Two);
}

bool Declared::may_be_hidden() const {
  return gives_way() || item == nullptr || !item->module.empty() || item->kind != Kind::Data;
}

std::vector<Item*> Names::declare_items(const Tree& tree, Origin origin) {
  std::vector<Item*> items;
  for (const Term declaration : tree.root().children()) {
    if (!is_item(declaration.kind()) || declaration.kind() == Kind::Def) continue;
    Item& item = module_.add_item(declaration.kind(), origin, declaration);
    items.push_back(&item);
    item.is_public = !view::is_marked(declaration, "private");
    item.is_opaque = view::is_marked(declaration, "opaque");
    item.is_extern = view::is_marked(declaration, "extern");
    if (item.kind == Kind::Data) {
      declare_data(item);
    } else {
      declare(Sort::Value, {.item = &item, .name = view::Item(declaration).name});
    }
  }
  attach_defs(tree, items);
  return items;
}

void Names::publish(const Tree& tree, Origin origin) {
  if (origin == Origin::Own || (origin == Origin::Core && is_flat_)) return;
  for (const Sort sort : {Sort::Value, Sort::Type}) {
    for (auto [name, declared] : own_.of(sort)) {
      if (declared.item == nullptr || is_flat_) continue;
      if (!own_.types.empty() && declared.item->kind != Kind::Data) all_.methods.insert(name);
      if (origin != Origin::Used) continue;
      declared.is_last_resort = true;
      const auto [entry, added] = all_.last_resort.of(sort).emplace(name, declared);
      if (added || !declared.item->is_public) continue;
      if (entry->second.item->is_public) declared.rival = entry->second.item;
      entry->second = declared;
    }
  }
  // Items go by their modules' paths, so two modules at one path could pass for each other.
  if (all_.modules.emplace(module_path(tree), std::exchange(own_, {})).second || is_flat_) return;
  const Term name = view::Module(tree.root()).name;
  reporter_.error(name, kHidden, fmt::format("two modules are called {}", quoted(name)),
                  "rename one of them");
}

bool Names::declare(Sort sort, const Declared& declared) {
  const std::string_view name = declared.name.text();
  if (!is_flat_ && !QualifiedName(name).qualifier.empty()) {
    reporter_.error(declared.name, kBadName, "a name that is declared has no `.`",
                    "leave out the qualifier");
  }
  if (is_flat_) own_.of(sort).emplace(name, declared);
  const auto [entry, added] = (is_flat_ ? all_.flat : own_).of(sort).emplace(name, declared);
  if (!added && entry->second.gives_way()) {
    entry->second = declared;
    return true;
  }
  const Declared* earlier = added ? nullptr : &entry->second;
  if (const Declared* flat = added && !is_flat_ ? all_.flat.find(sort, name) : nullptr;
      flat != nullptr && !flat->may_be_hidden()) {
    earlier = flat;
  }
  if (earlier == nullptr) return true;
  if (!declared.clashes) report_clash(declared.name, *earlier);
  entry->second.clashes = true;
  return false;
}

void Names::declare_data(Item& item) {
  const view::Data data(item.declaration);
  // A repeated type usually repeats its constructors as well, and that is still one mistake.
  const bool clashes = !declare(Sort::Type, {.item = &item, .name = data.name});
  std::uint32_t index = 0;
  for (const Term constructor : data.constructors) {
    declare(Sort::Value, {.item = &item,
                          .constructor = index++,
                          .name = view::Constructor(constructor).name,
                          .clashes = clashes});
  }
}

void Names::attach_defs(const Tree& tree, const std::vector<Item*>& items) {
  struct Slot {
    Item* spec = nullptr;  // null if several specs have the name
    Term def;
  };
  std::unordered_map<std::string_view, Slot> slots;
  for (Item* item : items) {
    if (item->kind != Kind::Spec) continue;
    const auto [slot, added] = slots.emplace(item->short_name, Slot{.spec = item});
    if (!added) slot->second.spec = nullptr;
  }
  for (const Term def : tree.root().children()) {
    if (def.kind() != Kind::Def) continue;
    const Term name = view::Item(def).name;
    const auto found = slots.find(name.text());
    if (found == slots.end()) {
      report_orphan(def);
      continue;
    }
    Slot& slot = found->second;
    if (slot.def) {
      reporter_.error(
          name, kBadName,
          fmt::format("{} already has a def, on {}", quoted(name), line_of(slot.def, def)),
          "remove one of the two, or give this one a spec with another name");
      continue;
    }
    slot.def = def;
    if (slot.spec != nullptr && slot.spec->is_extern) {
      reporter_.error(name, kBadName,
                      fmt::format("{} is extern, so the host implements it", quoted(name)),
                      "remove this def, or remove `extern` from the spec");
    } else if (slot.spec != nullptr) {
      slot.spec->def = def;
    }
  }
}

void Names::report_orphan(Term def) {
  const Term name = view::Item(def).name;
  Table& values = is_flat_ ? all_.flat.values : own_.values;
  const auto [entry, added] = values.emplace(name.text(), Declared{.name = name, .clashes = true});
  if (!added && entry->second.item != nullptr) {
    report_clash(name, entry->second);
    entry->second.clashes = true;
    return;
  }
  reporter_.unknown_name(
      name, kBadName, fmt::format("the def {} has no spec", quoted(name)),
      spelt(name, fmt::format("add `spec {}(...) -> ...;`, or write both as one `fn`", name.text()),
            fmt::format("add `(spec {} (params ...) (returns ...) (effects))`", name.text())),
      [&] { return values_of(Kind::Spec, Kind::Spec); });
}

bool Names::can_see(const Declared& declared, Term use) const {
  const Item& item = *declared.item;
  if (declared.rival != nullptr) {
    reporter_.error(use, kHidden,
                    fmt::format("the modules `{}` and `{}` both have {}", declared.rival->module,
                                item.module, quoted(use)),
                    fmt::format("say which is meant: `use` it, and write `{}.{}`",
                                QualifiedName(item.module).name, use.text()));
    return false;
  }
  if (item.is_public || &item.declaration.tree() == &use.tree()) return true;
  reporter_.error(use, kHidden,
                  fmt::format("`{}` is private to the module `{}`", item.short_name, item.module),
                  item.declaration.tree().source()->package.empty()
                      ? fmt::format("make it public, on {}", line_of(item.declaration, use))
                      : "use that module's public items, which `b17c doc` shows");
  return false;
}

bool Names::can_open(const Item& data, Term use) const {
  if (data.is_extern) {
    reporter_.error(use, kHidden,
                    fmt::format("`{}` is the host's, and has no constructors or fields",
                                spelling_of(data, data.short_name)),
                    "use the extern functions that take it");
    return false;
  }
  if (!data.is_opaque || &data.declaration.tree() == &use.tree()) return true;
  reporter_.error(use, kHidden,
                  fmt::format("`{}` is opaque, so its constructors and fields are hidden",
                              spelling_of(data, data.short_name)),
                  fmt::format("use the public functions of `{}`, in contracts too", data.module));
  return false;
}

// A package is free to change what it hides, so no proof outside it may rest on that.
bool Names::can_reveal(const Item& function, Term use) const {
  const Tree& home = function.declaration.tree();
  if (home.source()->package == use.tree().source()->package) return true;
  const auto is_hidden = [](const Item* other) {
    return !other->is_public || (other->kind == Kind::Data && other->is_opaque);
  };
  if (std::ranges::none_of(function.spec_mentions, is_hidden)) return true;
  reporter_.error(use, kHidden,
                  fmt::format("{} is defined from what `{}` hides, so it can't be revealed here",
                              quoted(use), function.module),
                  "use that module's contracts and lemmas, which `b17c doc` shows");
  return false;
}

void Names::report_clash(Term name, const Declared& earlier) const {
  const bool core = earlier.item != nullptr && earlier.item->origin == Origin::Core;
  const std::string where = core ? "in the core library" : "on " + line_of(earlier.name, name);
  reporter_.error(name, kBadName,
                  fmt::format("{} is already {}, {}", quoted(name), earlier.what(), where),
                  core ? "choose another name, or use the core library's" : "choose another name");
}

const Declared* Names::find(Sort sort, std::string_view name) const {
  if (is_flat_) return all_.flat.find(sort, name);
  if (const QualifiedName parts(name); !parts.qualifier.empty()) {
    const Namespace* names = namespace_of(parts.qualifier);
    return names == nullptr ? nullptr : names->find(sort, parts.name);
  }
  if (const Declared* own = own_.find(sort, name)) return own;
  if (const Declared* flat = all_.flat.find(sort, name)) return flat;
  return has_last_resort_ ? all_.last_resort.find(sort, name) : nullptr;
}

std::vector<const Namespace*> Names::unqualified() const {
  if (is_flat_) return {&all_.flat};
  if (has_last_resort_) return {&own_, &all_.flat, &all_.last_resort};
  return {&own_, &all_.flat};
}

NameList Names::values_of(Kind first, Kind second) const {
  NameList names;
  for (const Namespace* each : unqualified()) {
    for (const auto& [name, declared] : each->values) {
      if (declared.item == nullptr) continue;
      if (declared.item->kind == first || declared.item->kind == second) names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

NameList Names::type_names() const {
  NameList names = {"bool", "i64", "int"};
  for (const Namespace* each : unqualified()) {
    for (const auto& [name, declared] : each->types) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<const Item*> Names::open_types() const {
  std::vector<const Namespace*> seen = unqualified();
  for (const auto& [qualifier, import] : imports_) {
    if (import.names != nullptr) seen.push_back(import.names);
  }
  std::vector<const Item*> types;
  for (const Namespace* each : seen) {
    for (const auto& [name, declared] : each->types) {
      if (declared.item->is_public && !declared.item->is_opaque) types.push_back(declared.item);
    }
  }
  return types;
}

}  // namespace b17::checker
