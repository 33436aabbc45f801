#include "assembly/rebuilding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "assembly/assembly.hpp"
#include "b17/kit/linking.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

// A submission's `use` lines may change which module needs which, so the order is found anew.
class Rebuilder {
 public:
  Rebuilder(Pipeline& pipeline, const Task& task, const Submission& submission)
      : pipeline_(pipeline), task_(task), submission_(submission) {
    for (const TreePtr& used : task.whole->used_trees()) {
      if (member_called(module_path(*used)) != task.members.end()) continue;
      const Source& source = *used->source();
      const SourcePtr renamed = make_source(task.file_of(source), source.text, source.package);
      placed_[module_path(*used)] = {};
      trees_.push_back(pipeline.get<Parser>().parse(renamed, used->subset()).tree);
    }
    fixed_ = trees_.size();
  }

  Rebuilt run() && {
    for (const Task::Member& member : task_.members) {
      if (!place(std::string(member.module->name()))) return std::move(rebuilt_);
    }
    if (task_.is_project) {
      // Modules that don't use each other still share one binary.
      Checked linked = link_modules(pipeline_, trees_);
      rebuilt_.module = std::move(linked.module);
      rebuilt_.diagnostics = std::move(linked.diagnostics);
    }
    rebuilt_.standing = Standing::Rejected;
    if (rebuilt_.module) {
      const bool incomplete = std::ranges::any_of(rebuilt_.module->items(), lacks_def);
      rebuilt_.standing = incomplete ? Standing::NoDef : Standing::Unproved;
    }
    return std::move(rebuilt_);
  }

 private:
  using Seen = std::set<std::size_t>;  // in `trees_`

  std::vector<Task::Member>::const_iterator member_called(const std::string& path) const {
    return std::ranges::find(task_.members, path,
                             [](const Task::Member& member) { return member.module->name(); });
  }

  // False once `rebuilt_` says why it failed. The checker reports a module that is nowhere.
  bool place(const std::string& path) {
    if (placed_.contains(path)) return true;
    const auto member = member_called(path);
    const auto added = submission_.modules.find(path);
    const Module* frozen = member != task_.members.end() ? member->module.get() : nullptr;
    if (frozen == nullptr && added == submission_.modules.end()) return true;
    const auto at = static_cast<std::size_t>(member - task_.members.begin());
    Assembly assembly =
        frozen != nullptr
            ? join_submission(pipeline_, *frozen, submission_.texts[at], task_.mode, member->file)
            : parse_added_module(pipeline_, added->second, path);
    rebuilt_.submitted_from.emplace_back(assembly.source, assembly.submitted_from);
    if (!assembly.tree) return fail(assembly.standing, std::move(assembly.diagnostics));

    Seen seen;
    open_.insert(path);
    if (!place_uses(*assembly.tree, frozen, seen)) return false;
    open_.erase(path);
    std::vector<TreePtr> uses(trees_.begin(), trees_.begin() + static_cast<std::ptrdiff_t>(fixed_));
    for (const std::size_t used : seen) uses.push_back(trees_[used]);
    check_assembly(pipeline_, frozen, task_.mode, uses, assembly);
    if (!assembly.module) return fail(assembly.standing, std::move(assembly.diagnostics));
    rebuilt_.module = std::move(assembly.module);
    seen.insert(trees_.size());
    trees_.push_back(std::move(assembly.tree));
    placed_[path] = std::move(seen);
    return true;
  }

  // What the task's module sees stays in sight, since it may have no `use` line for it.
  bool place_uses(const Tree& tree, const Module* frozen, Seen& seen) {
    std::vector<std::pair<std::string, Term>> needs;
    for (const Term use : view::uses_of(tree.root())) needs.emplace_back(used_path(use), use);
    for (const TreePtr& used : frozen != nullptr ? frozen->used_trees() : std::vector<TreePtr>()) {
      needs.emplace_back(module_path(*used), view::Module(tree.root()).name);
    }
    for (const auto& [path, term] : needs) {
      if (open_.contains(path)) {
        return fail(
            Standing::Rejected,
            {diagnostic_at(term, "E-USES",
                           fmt::format("this module and `{}` use each other in a cycle", path),
                           "move what they share into a module of its own")});
      }
      if (!place(path)) return false;
      if (const auto found = placed_.find(path); found != placed_.end()) {
        seen.insert(found->second.begin(), found->second.end());
      }
    }
    return true;
  }

  bool fail(Standing standing, Diagnostics diagnostics) {
    rebuilt_.standing = standing;
    rebuilt_.module = nullptr;
    rebuilt_.diagnostics = std::move(diagnostics);
    return false;
  }

  Pipeline& pipeline_;
  const Task& task_;
  const Submission& submission_;
  // Each after those that it uses. The first `fixed_` are taken as they stand, and all may use
  // them: the task's dependencies, or the rest of its project if it is one module.
  std::vector<TreePtr> trees_;
  std::size_t fixed_ = 0;
  std::map<std::string, Seen> placed_;  // what a user of each sees through it
  std::set<std::string> open_;
  Rebuilt rebuilt_;
};

}  // namespace

Rebuilt rebuild(Pipeline& pipeline, const Task& task, const Submission& submission) {
  return Rebuilder(pipeline, task, submission).run();
}

}  // namespace b17::referee
