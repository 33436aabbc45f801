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
  return item != nullptr && item->origin == Origin::Core && name.tree().subset() == Subset::Two;
}

std::vector<Item*> Names::declare_items(const Tree& tree, Origin origin) {
  std::vector<Item*> items;
  for (const Term declaration : tree.root().children()) {
    if (!is_item(declaration.kind()) || declaration.kind() == Kind::Def) continue;
    Item& item = module_.add_item(declaration.kind(), origin, declaration);
    items.push_back(&item);
    item.is_public = !view::is_marked(declaration, "private");
    item.is_opaque = view::is_marked(declaration, "opaque");
    if (item.kind == Kind::Data) {
      declare_data(item);
    } else {
      declare(values_, {.item = &item, .name = view::Item(declaration).name});
    }
  }
  attach_defs(tree, items);
  return items;
}

bool Names::declare(Table& table, const Declared& declared) const {
  const auto [entry, added] = table.emplace(declared.name.text(), declared);
  if (!added && entry->second.gives_way()) {
    entry->second = declared;
    return true;
  }
  if (!added) {
    if (!declared.clashes) report_clash(declared.name, entry->second);
    entry->second.clashes = true;
  }
  return added;
}

void Names::declare_data(Item& item) {
  const view::Data data(item.declaration);
  // A repeated type usually repeats its constructors as well, and that is still one mistake.
  const bool clashes = !declare(types_, {.item = &item, .name = data.name});
  std::uint32_t index = 0;
  for (const Term constructor : data.constructors) {
    declare(values_, {.item = &item,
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
    const auto [slot, added] = slots.emplace(item->name, Slot{.spec = item});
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
    if (slot.spec != nullptr) slot.spec->def = def;
  }
}

void Names::report_orphan(Term def) {
  const Term name = view::Item(def).name;
  const auto [entry, added] = values_.emplace(name.text(), Declared{.name = name, .clashes = true});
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

bool Names::can_see(const Item& item, Term use) const {
  if (item.is_public || &item.declaration.tree() == &use.tree()) return true;
  reporter_.error(use, kHidden, fmt::format("`{}` is private to another module", item.name),
                  fmt::format("make it public, on {}", line_of(item.declaration, use)));
  return false;
}

bool Names::can_open(const Item& data, Term use) const {
  if (!data.is_opaque || &data.declaration.tree() == &use.tree()) return true;
  reporter_.error(use, kHidden,
                  fmt::format("`{}` is opaque, so its constructors and fields are hidden", data.name),
                  "use the functions of its module");
  return false;
}

void Names::report_clash(Term name, const Declared& earlier) const {
  const bool core = earlier.item != nullptr && earlier.item->origin == Origin::Core;
  const std::string where = core ? "in the core library" : "on " + line_of(earlier.name, name);
  reporter_.error(name, kBadName,
                  fmt::format("{} is already {}, {}", quoted(name), earlier.what(), where),
                  core ? "choose another name, or use the core library's" : "choose another name");
}

const Declared* Names::find(const Table& table, std::string_view name) {
  const auto entry = table.find(name);
  return entry == table.end() ? nullptr : &entry->second;
}

NameList Names::values_of(Kind first, Kind second) const {
  NameList names;
  for (const auto& [name, declared] : values_) {
    if (declared.item == nullptr) continue;
    if (declared.item->kind == first || declared.item->kind == second) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

NameList Names::type_names() const {
  NameList names = {"bool", "i64", "int"};
  for (const auto& [name, declared] : types_) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

}  // namespace b17::checker
