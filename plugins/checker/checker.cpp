#include "checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "passes.hpp"

namespace b17::checker {
namespace {

// Checks one tree against those that came before it. Gives whether it passed.
bool add_unit(Context& context, const TreePtr& tree, Origin origin) {
  context.module.add_tree(tree, origin);
  const std::vector<Item*> items = context.names.declare_items(*tree, origin);
  std::vector<Item*> data_types;
  std::vector<Item*> functions;
  for (Item* item : items) (item->kind == Kind::Data ? data_types : functions).push_back(item);

  check_data_types(context, data_types);
  for (Item* item : functions) declare_signature(context, *item);
  for (Item* item : functions) {
    check_item(context, *item);
    if (!item->def) continue;
    check_effects(context, *item);
    check_ownership(context, *item);
  }
  const std::vector<Group> groups = groups_of(context.module, items);
  check_recursion(context, groups);
  if (context.reporter.failed()) return false;
  assign_hashes(context, groups);
  return true;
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

[[noreturn]] void fail_on_library(const Diagnostics& diagnostics) {
  throw UsageError(fmt::format("the core library is damaged; install the toolchain again\n{}",
                               print(diagnostics.front())));
}

class TierZero final : public Checker {
 public:
  explicit TierZero(Pipeline& pipeline) : pipeline_(pipeline) {}

  Checked check(TreePtr tree, const std::vector<TreePtr>& uses) const override {
    auto module = std::make_shared<Module>();
    Context context(*module);
    for (const TreePtr& core : library(newest_subset(*tree, uses))) {
      if (is_same_module(*core, *tree)) continue;
      if (!add_unit(context, core, Origin::Core)) fail_on_library(context.reporter.take());
    }
    // The first module that fails is the cause, and those after it are checked only for `partial`.
    const auto add = [&](const TreePtr& unit, Origin origin) {
      std::optional<Reporter::Muted> muted;
      if (context.reporter.failed()) muted.emplace(context.reporter);
      return add_unit(context, unit, origin);
    };
    for (const TreePtr& used : uses) add(used, Origin::Used);
    if (add(tree, Origin::Own)) check_distinct_hashes(context);
    if (context.reporter.failed()) {
      return {.diagnostics = context.reporter.take(), .partial = std::move(module)};
    }
    return {.module = std::move(module)};
  }

  ModulePtr core_library(Subset subset) const override {
    const Checked checked = check(library(subset).front(), {});
    if (!checked.module) fail_on_library(checked.diagnostics);
    return checked.module;
  }

 private:
  // The laws first.
  const std::vector<TreePtr>& library(Subset subset) const {
    const std::scoped_lock lock(mutex_);
    std::vector<TreePtr>& trees = libraries_.at(static_cast<std::size_t>(subset));
    if (trees.empty()) {
      std::vector<TreePtr> parsed = {parse_library("library/core.b17", subset)};
      if (has_feature(subset, Feature::Data))
        parsed.push_back(parse_library("library/option.b17", subset));
      trees = std::move(parsed);
    }
    return trees;
  }

  TreePtr parse_library(const std::string& name, Subset subset) const {
    const Parsed parsed =
        pipeline_.get<Parser>().parse(make_source(name, read_file(data_path(name))), subset);
    if (!parsed.tree) fail_on_library(parsed.diagnostics);
    return parsed.tree;
  }

  Pipeline& pipeline_;
  mutable std::mutex mutex_;
  mutable std::array<std::vector<TreePtr>, kSubsets.size()> libraries_;  // by subset
};

}  // namespace

std::shared_ptr<Checker> make_checker(Pipeline& pipeline) {
  return std::make_shared<TierZero>(pipeline);
}

}  // namespace b17::checker
