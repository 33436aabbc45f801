#include "b17/module.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/views.hpp"

namespace b17 {

bool Variable::is_visible_at(Term term) const {
  if (!scope) return true;
  // An `obtain` is in the scope of its own names, but they are not yet bound where it starts.
  if (is_within(declaration, term)) return false;
  while (term && term.parent() != scope) term = term.parent();
  return term && term.index_in_parent() >= scope_start;
}

bool Item::is_function() const {
  const auto is_lent = [](const Variable* each) { return each->holding == Holding::Lent; };
  return kind == Kind::Spec && !varies && !effects.panic && !effects.io && !effects.diverge &&
         std::ranges::none_of(parameters, is_lent);
}

std::vector<const Item*> externs_reached(const std::vector<const Item*>& items) {
  std::vector<const Item*> externs;
  std::unordered_set<const Item*> seen;
  for (std::vector<const Item*> unread = items; !unread.empty();) {
    const Item* item = unread.back();
    unread.pop_back();
    if (!seen.insert(item).second) continue;
    if (item->is_extern) externs.push_back(item);
    unread.insert(unread.end(), item->spec_mentions.begin(), item->spec_mentions.end());
    unread.insert(unread.end(), item->impl_mentions.begin(), item->impl_mentions.end());
  }
  std::ranges::sort(externs, {}, [](const Item* item) {
    return std::pair(item->name, item->kind == Kind::Data);
  });
  return externs;
}

namespace {

std::string in_package(const Tree& tree, std::string_view name) {
  const bool has_package = tree.source() && !tree.source()->package.empty();
  return (has_package ? tree.source()->package + "." : "").append(name);
}

}  // namespace

std::string module_path(const Tree& tree) {
  return in_package(tree, view::Module(tree.root()).name.text());
}

std::string used_path(Term use) {
  const view::Use parts(use);
  return parts.names.size() == 1 ? in_package(use.tree(), parts.path()) : parts.path();
}

std::string_view Module::name() const { return view::Module(tree().root()).name.text(); }

std::vector<TreePtr> Module::used_trees() const {
  std::vector<TreePtr> trees;
  for (const Unit& unit : units_) {
    if (unit.origin == Origin::Used) trees.push_back(unit.written);
  }
  return trees;
}

std::vector<TreePtr> Module::std_trees() const {
  std::vector<TreePtr> trees;
  for (const Unit& unit : units_) {
    if (unit.origin == Origin::Core && !unit.path.empty()) trees.push_back(unit.written);
  }
  return trees;
}

std::vector<const Item*> Module::own_items() const {
  std::vector<const Item*> own;
  for (const Item& item : items_) {
    if (item.origin == Origin::Own) own.push_back(&item);
  }
  return own;
}

std::vector<const Item*> Module::items_of(const Tree& tree) const {
  const auto unit = unit_numbers_.find(&tree);
  if (unit == unit_numbers_.end()) return {};
  const auto found = items_by_tree_.find(units_[unit->second].tree.get());
  return found == items_by_tree_.end() ? std::vector<const Item*>() : found->second;
}

const Item* Module::find(std::string_view name) const {
  const auto found = functions_.find(name);
  return found == functions_.end() ? nullptr : found->second;
}

const Item* Module::find_data(std::string_view name) const {
  const auto found = data_types_.find(name);
  return found == data_types_.end() ? nullptr : found->second;
}

const Item& Module::item_of(const DataType& data) const {
  const auto found = items_by_data_.find(&data);
  if (found == items_by_data_.end())
    throw Fault("a type was looked up in a module that doesn't hold it");
  return *found->second;
}

const Item* Module::main() const {
  const auto found =
      std::find_if(items_.rbegin(), items_.rend(), [](const Item& item) { return item.is_main; });
  return found == items_.rend() ? nullptr : &*found;
}

const Meaning& Module::meaning(Term term) const {
  return units_[unit_of(term)].meanings[static_cast<std::size_t>(term.id())];
}

void Module::add_tree(TreePtr tree, Origin origin) {
  TreePtr written = tree;
  add_tree(std::move(tree), origin, std::move(written));
}

void Module::add_tree(TreePtr resolved, Origin origin, TreePtr written) {
  const std::size_t size = resolved->size();
  unit_numbers_[resolved.get()] = units_.size();
  unit_numbers_[written.get()] = units_.size();
  const bool is_core = origin == Origin::Core && written->source()->package != kStdPackage;
  const std::string_view path = is_core ? std::string_view() : keep(module_path(*written));
  units_.push_back(
      {std::move(resolved), origin, std::vector<Meaning>(size), std::move(written), path});
}

Item& Module::add_item(Kind kind, Origin origin, Term declaration) {
  Item& item = items_.emplace_back();
  item.kind = kind;
  item.origin = origin;
  item.declaration = declaration;
  item.module = units_[unit_of(declaration)].path;
  item.name = item.written_name = item.short_name = view::Item(declaration).name.text();
  const auto qualified = [&](std::string_view qualifier) {
    return keep(std::string(qualifier).append(".").append(item.short_name));
  };
  if (origin != Origin::Own && !item.module.empty() && declaration.tree().subset() == Subset::Two) {
    item.name = item.written_name = qualified(item.module);
  }
  if (const auto alias = aliases_.find(std::string(item.module));
      origin != Origin::Own && alias != aliases_.end()) {
    item.written_name = qualified(alias->second);
  }
  item.data.written_name = item.written_name;
  auto& by_name = kind == Kind::Data ? data_types_ : functions_;
  // An alias may be spelt like another module's path, and then a `name` wins.
  const auto [entry, added] = by_name.emplace(item.name, &item);
  if (!added && entry->second->name != item.name) entry->second = &item;
  by_name.emplace(item.written_name, &item);
  // A user may say `util.f` whether `util` is the own module or a used one.
  if (origin == Origin::Own && declaration.tree().subset() == Subset::Two) {
    by_name.emplace(qualified(item.module), &item);
  }
  items_by_data_.emplace(&item.data, &item);
  items_by_tree_[&declaration.tree()].push_back(&item);
  return item;
}

void Module::add_alias(std::string path, std::string alias) {
  aliases_.emplace(std::move(path), std::move(alias));
}

std::string_view Module::keep(std::string text) { return names_.emplace_back(std::move(text)); }

Meaning& Module::annotate(Term term) {
  return units_[unit_of(term)].meanings[static_cast<std::size_t>(term.id())];
}

std::size_t Module::unit_of(Term term) const {
  if (!units_.empty() && units_.back().tree.get() == &term.tree()) return units_.size() - 1;
  if (const auto found = unit_numbers_.find(&term.tree());
      found != unit_numbers_.end() && units_[found->second].tree.get() == &term.tree()) {
    return found->second;
  }
  throw Fault("a term was looked up in a module that doesn't hold it");
}

}  // namespace b17
