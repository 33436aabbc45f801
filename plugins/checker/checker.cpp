#include "checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "flow/flow.hpp"
#include "items/costs.hpp"
#include "items/named_hashes.hpp"
#include "items/outside.hpp"
#include "library.hpp"
#include "passes.hpp"
#include "resolve/resolver.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

void check_frozen(Context& context, const std::vector<Item*>& items,
                  const std::vector<Item*>& functions) {
  for (Item* item : functions) declare_signature(context, *item);
  for (Item* item : functions) {
    check_item(context, *item);
    if (!item->def) continue;
    check_effects(context, *item);
    check_ownership(context, *item);
  }
  const std::vector<Group> groups = groups_of(context.module, items);
  check_recursion(context, groups);
  if (!context.reporter.failed()) assign_hashes(context, groups);
}

void check_inferred(Context& context, const std::vector<Item*>& items,
                    const std::vector<Item*>& functions, Tree* own) {
  type_functions(context, functions, own);
  check_type_arguments(context, items);
  check_visibility(context, items);
  check_mains(context, functions);
  const std::vector<Group> groups = groups_of(context.module, items);
  if (!context.reporter.failed()) evaluate_constants(context, groups);
  check_flow(context, functions, groups);
  if (!context.reporter.failed()) assign_named_hashes(context, groups);
}

// Gives the functions among a tree's items, which it leaves unchecked.
std::vector<Item*> check_types_among(Context& context, const std::vector<Item*>& items) {
  std::vector<Item*> data_types;
  std::vector<Item*> functions;
  for (Item* item : items) (item->kind == Kind::Data ? data_types : functions).push_back(item);
  check_data_types(context, data_types);
  return functions;
}

// What `x.f()` means may depend on the type of `x`, and types are inferred for a resolved tree. So
// such calls are first left as they are, in a trial whose only use is to type their receivers.
std::shared_ptr<Tree> resolve_with_types(Context& context, const TreePtr& written, Origin origin) {
  Receivers receivers;
  if (has_typed_methods(context, *written)) {
    Context trial(context.knowledge.trials.emplace_back(), context.knowledge);
    const Reporter::Muted muted(trial.reporter);
    trial.names.enter(*written, origin);
    const std::shared_ptr<Tree> tree = resolve(trial, *written, nullptr);
    trial.module.add_tree(tree, Origin::Own, written);
    receivers = find_receivers(
        trial, check_types_among(trial, trial.names.declare_items(*tree, Origin::Own)), *tree);
  }
  return resolve(context, *written, &receivers);
}

// Checks one tree against those that came before it. Gives its items.
std::vector<Item*> add_unit(Context& context, const TreePtr& written, Origin origin) {
  context.facts.set_spelling(written->spelling());
  context.names.enter(*written, origin);
  const std::shared_ptr<Tree> resolved = written->spelling() == Spelling::Infix
                                             ? resolve_with_types(context, written, origin)
                                             : nullptr;
  const TreePtr tree = resolved ? resolved : written;
  context.module.add_tree(tree, origin, written);
  std::vector<Item*> items = context.names.declare_items(*tree, origin);
  const std::vector<Item*> functions = check_types_among(context, items);
  if (has_feature(tree->subset(), Feature::Inference)) {
    check_inferred(context, items, functions, resolved.get());
  } else {
    check_frozen(context, items, functions);
  }
  if (!context.reporter.failed()) {
    for (Item* item : functions) note_cost_facts(context, *item);
  }
  context.names.publish(*tree, origin);
  return items;
}

// The names that items will have with no qualifier, each with whether it is a type's.
using Taken = std::set<std::pair<bool, std::string_view>>;

Taken names_taken(const std::vector<TreePtr>& trees) {
  Taken taken;
  for (const TreePtr& tree : trees) {
    if (tree != trees.back() && tree->subset() == Subset::Two) continue;
    for (const Term item : view::Module(tree->root()).items) {
      if (item.kind() != Kind::Use)
        taken.emplace(item.kind() == Kind::Data, view::Item(item).name.text());
    }
  }
  return taken;
}

void refuse_newer(Context& context, const Tree& tree, const Tree& used) {
  if (used.subset() != Subset::Two || tree.subset() == Subset::Two) return;
  context.reporter.error(
      view::Module(tree.root()).name, kHidden,
      fmt::format("this module is B17-{}, so it can't use the B17-2 module {}",
                  describe(tree.subset()).name, quoted(view::Module(used.root()).name)),
      "check it with `--subset 2`: every B17-1 module is also a B17-2 module");
}

bool is_same_module(const Tree& left, const Tree& right) {
  return left.size() == right.size() && canonical_text(left.root()) == canonical_text(right.root());
}

// The core library must serve the module and all that it uses.
Subset newest_subset(const Tree& tree, const std::vector<TreePtr>& uses) {
  Subset newest = tree.subset();
  for (const TreePtr& used : uses) newest = std::max(newest, used->subset());
  return newest;
}

// A B17-2 module may hide an item of the core or of a B17-1 module, which others still use. Since
// an item's name is unique, the hidden one gets a qualifier.
void rename_hidden(const std::vector<Item*>& items, const Taken& taken) {
  for (Item* item : items) {
    if (!taken.contains({item->kind == Kind::Data, item->name})) continue;
    const bool has_alias = item->written_name != item->name;
    item->name = item->data.name =
        Library::hidden_name(item->module.empty() ? "core" : item->module, item->name);
    if (!has_alias) item->written_name = item->data.written_name = item->name;
  }
}

void add_libraries(Context& context, const Library& library, const std::vector<TreePtr>& trees,
                   Subset subset) {
  const Taken taken = subset == Subset::Two ? names_taken(trees) : Taken();
  for (const TreePtr& core : library.core(subset)) {
    if (!is_same_module(*core, *trees.back()))
      rename_hidden(add_unit(context, core, Origin::Core), taken);
  }
  for (const TreePtr& tree : library.std_modules_for(trees)) add_unit(context, tree, Origin::Core);
  if (context.reporter.failed()) fail_on_library(context.reporter.take());
}

class TierZero final : public Checker {
 public:
  explicit TierZero(Pipeline& pipeline) : library_(pipeline) {}

  Checked check(TreePtr tree, const std::vector<TreePtr>& uses) const override {
    return check_with_library(tree, uses, newest_subset(*tree, uses));
  }

  ModulePtr core_library(Subset subset) const override {
    const Checked checked = check_with_library(library_.core(subset).front(), {}, subset);
    if (!checked.module) fail_on_library(checked.diagnostics);
    return checked.module;
  }

 private:
  Checked check_with_library(const TreePtr& tree, const std::vector<TreePtr>& uses,
                             Subset subset) const {
    auto module = std::make_shared<Module>();
    Knowledge knowledge(module->types(), library_);
    Context context(*module, knowledge);
    for (const Term use : view::uses_of(tree->root())) {
      module->add_alias(used_path(use), std::string(view::Use(use).alias.text()));
    }
    std::vector<TreePtr> trees = uses;
    trees.push_back(tree);
    add_libraries(context, library_, trees, subset);
    // The first module that fails is the cause, and those after it are checked only for `partial`.
    const auto add = [&](const TreePtr& unit, Origin origin) {
      std::optional<Reporter::Muted> muted;
      if (context.reporter.failed()) muted.emplace(context.reporter);
      return add_unit(context, unit, origin);
    };
    const Taken own_names = tree->subset() == Subset::Two ? names_taken({tree}) : Taken();
    for (const TreePtr& used : uses) rename_hidden(add(used, Origin::Used), own_names);
    for (const TreePtr& used : uses) refuse_newer(context, *tree, *used);
    add(tree, Origin::Own);
    check_prints(context);
    if (!context.reporter.failed()) check_distinct_hashes(context);
    if (context.reporter.failed()) {
      return {.diagnostics = context.reporter.take(), .partial = std::move(module)};
    }
    return {.module = std::move(module)};
  }

  Library library_;
};

}  // namespace

std::shared_ptr<Checker> make_checker(Pipeline& pipeline) {
  return std::make_shared<TierZero>(pipeline);
}

}  // namespace b17::checker
