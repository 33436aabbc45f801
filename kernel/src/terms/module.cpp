#include "b17/module.hpp"

#include <algorithm>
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
  return kind == Kind::Spec && !effects.panic && !effects.io && !effects.diverge &&
         std::ranges::none_of(parameters, is_lent);
}

std::string_view Module::name() const { return view::Module(tree().root()).name.text(); }

std::vector<TreePtr> Module::used_trees() const {
  std::vector<TreePtr> trees;
  for (const Unit& unit : units_) {
    if (unit.origin == Origin::Used) trees.push_back(unit.written);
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
  units_.push_back({std::move(resolved), origin, std::vector<Meaning>(size), std::move(written)});
}

Item& Module::add_item(Kind kind, Origin origin, Term declaration) {
  Item& item = items_.emplace_back();
  item.kind = kind;
  item.origin = origin;
  item.name = view::Item(declaration).name.text();
  item.declaration = declaration;
  (kind == Kind::Data ? data_types_ : functions_).emplace(item.name, &item);
  items_by_tree_[&declaration.tree()].push_back(&item);
  return item;
}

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
