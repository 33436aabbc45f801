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
#include "b17/views.hpp"
#include "flow/flow.hpp"
#include "items/named_hashes.hpp"
#include "passes.hpp"
#include "resolve/resolver.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

void check_frozen(Context& context, const std::vector<Item*>& items, const std::vector<Item*>& functions) {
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

void check_inferred(Context& context, const std::vector<Item*>& items, const std::vector<Item*>& functions, Tree* own) {
  type_functions(context, functions, own);
  check_type_arguments(context, items);
  check_visibility(context, items);
  const std::vector<Group> groups = groups_of(context.module, items);
  if (!context.reporter.failed()) evaluate_constants(context, groups);
  check_flow(context, functions, groups);
  if (!context.reporter.failed()) assign_named_hashes(context, groups);
}

// Checks one tree against those that came before it. Gives whether it passed.
bool add_unit(Context& context, const TreePtr& written, Origin origin) {
  context.facts.set_spelling(written->spelling());
  const std::shared_ptr<Tree> resolved =
      written->spelling() == Spelling::Infix ? resolve(context, *written) : nullptr;
  if (!resolved) refuse_extern(context, *written);
  const TreePtr tree = resolved ? resolved : written;
  context.module.add_tree(tree, origin, written);
  const std::vector<Item*> items = context.names.declare_items(*tree, origin);
  std::vector<Item*> data_types;
  std::vector<Item*> functions;
  for (Item* item : items) (item->kind == Kind::Data ? data_types : functions).push_back(item);

  check_data_types(context, data_types);
  if (has_feature(tree->subset(), Feature::Inference)) {
    check_inferred(context, items, functions, resolved.get());
  } else {
    check_frozen(context, items, functions);
  }
  return !context.reporter.failed();
}

// A module's own `result` hides the library's, and a Module finds a type by its name alone.
bool declares_result(const TreePtr& tree) {
  return std::ranges::any_of(view::Module(tree->root()).items, [](Term item) {
    return item.kind() == Kind::Data && view::Item(item).name.text() == "result";
  });
}

void refuse_newer(Context& context, const Tree& tree, const Tree& used) {
  if (used.subset() != Subset::Two || tree.subset() == Subset::Two) return;
  context.reporter.error(view::Module(tree.root()).name, kHidden,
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

[[noreturn]] void fail_on_library(const Diagnostics& diagnostics) {
  throw UsageError(fmt::format("the core library is damaged; install the toolchain again\n{}",
                               print(diagnostics.front())));
}

class TierZero final : public Checker {
 public:
  explicit TierZero(Pipeline& pipeline) : pipeline_(pipeline) {}

  Checked check(TreePtr tree, const std::vector<TreePtr>& uses) const override {
    return check_with_library(tree, uses, newest_subset(*tree, uses));
  }

  ModulePtr core_library(Subset subset) const override {
    const Checked checked = check_with_library(library(subset).front(), {}, subset);
    if (!checked.module) fail_on_library(checked.diagnostics);
    return checked.module;
  }

 private:
  Checked check_with_library(const TreePtr& tree, const std::vector<TreePtr>& uses, Subset subset) const {
    auto module = std::make_shared<Module>();
    Context context(*module);
    const bool hides_result = declares_result(tree) || std::ranges::any_of(uses, declares_result);
    for (const TreePtr& core : library(subset)) {
      if (is_same_module(*core, *tree) || (hides_result && declares_result(core))) continue;
      if (!add_unit(context, core, Origin::Core)) fail_on_library(context.reporter.take());
    }
    // The first module that fails is the cause, and those after it are checked only for `partial`.
    const auto add = [&](const TreePtr& unit, Origin origin) {
      std::optional<Reporter::Muted> muted;
      if (context.reporter.failed()) muted.emplace(context.reporter);
      return add_unit(context, unit, origin);
    };
    for (const TreePtr& used : uses) add(used, Origin::Used);
    for (const TreePtr& used : uses) refuse_newer(context, *tree, *used);
    if (add(tree, Origin::Own)) check_distinct_hashes(context);
    if (context.reporter.failed()) {
      return {.diagnostics = context.reporter.take(), .partial = std::move(module)};
    }
    return {.module = std::move(module)};
  }

  // The laws first.
  const std::vector<TreePtr>& library(Subset subset) const {
    const std::scoped_lock lock(mutex_);
    std::vector<TreePtr>& trees = libraries_.at(static_cast<std::size_t>(subset));
    if (trees.empty()) {
      // What B17-1 has stays B17-1, so that it keeps its hashes.
      const Subset frozen = std::min(subset, Subset::One);
      std::vector<TreePtr> parsed = {parse_library("library/core.b17", frozen)};
      if (has_feature(subset, Feature::Data)) parsed.push_back(parse_library("library/option.b17", frozen));
      if (has_feature(subset, Feature::Control)) parsed.push_back(parse_library("library/result.b17", subset));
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
