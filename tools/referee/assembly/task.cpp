#include "assembly/task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>

#include "assembly/assembly.hpp"
#include "b17/errors.hpp"
#include "b17/kit/linking.hpp"

namespace b17::referee {
namespace {

namespace fs = std::filesystem;

TreePtr tree_of(const ModulePtr& module) { return {module, &module->tree()}; }

}  // namespace

Task::Task(Pipeline& pipeline, const std::string& path, GradingMode grading_mode)
    : mode(grading_mode) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  is_project = is_folder || fs::path(path).filename() == ProjectReader::kManifestName;
  folder = is_folder ? fs::path(path) : fs::path(path).parent_path();
  if (is_folder && !fs::exists(fs::path(path) / ProjectReader::kManifestName, ignored)) {
    throw UsageError(fmt::format("{} is a folder with no {}; a task is one file or a project", path,
                                 ProjectReader::kManifestName));
  }
  for (const Target& target : find_targets(pipeline, {path})) {
    members.push_back({file_of(*target.source), load_task(pipeline, target, mode)});
  }
  whole = is_project ? check_path(pipeline, path).module : members.front().module;
  if (!whole) throw UsageError(fmt::format("the task {} does not pass `b17c check`", path));
}

std::string Task::file_of(const Source& source) const {
  const fs::path file = fs::current_path() / source.name;
  const fs::path base = fs::current_path() / folder;
  if (is_project) return file.lexically_normal().lexically_relative(base.lexically_normal());
  // A file's project is found by its real folder, which a link in the given path may hide.
  return (fs::relative(file.parent_path(), base) / file.filename()).lexically_normal();
}

std::vector<const Item*> Task::specs() const {
  std::vector<const Item*> posed;
  for (const Item& item : whole->items()) {
    if (item.kind == Kind::Spec && item.origin == (is_project ? Origin::Used : Origin::Own)) {
      posed.push_back(&item);
    }
  }
  return posed;
}

Rebuilt rebuild(Pipeline& pipeline, const Task& task, const std::vector<std::string>& texts) {
  Rebuilt rebuilt;
  std::map<std::string, TreePtr> trees;  // by file
  std::vector<TreePtr> in_order;
  for (std::size_t at = 0; at < task.members.size(); ++at) {
    const auto& [file, frozen] = task.members[at];
    std::vector<TreePtr> uses = frozen->used_trees();
    for (TreePtr& used : uses) {
      const std::string used_file = task.file_of(*used->source());
      // A task of one module takes the rest of its project as it stands.
      used = task.is_project
                 ? trees.at(used_file)
                 : pipeline.get<Parser>()
                       .parse(make_source(used_file, used->source()->text), used->subset())
                       .tree;
    }
    Assembly assembly = assemble(pipeline, *frozen, texts[at], task.mode, file, uses);
    rebuilt.submitted_from.emplace_back(assembly.source, assembly.submitted_from);
    rebuilt.module = std::move(assembly.module);
    if (!rebuilt.module) {
      rebuilt.standing = assembly.standing;
      rebuilt.diagnostics = std::move(assembly.diagnostics);
      return rebuilt;
    }
    in_order.push_back(trees[file] = tree_of(rebuilt.module));
  }
  if (task.is_project) {
    // Modules that don't use each other still share one binary, and so one set of names.
    Checked linked = link_modules(pipeline, in_order);
    rebuilt.module = std::move(linked.module);
    rebuilt.diagnostics = std::move(linked.diagnostics);
  }
  if (!rebuilt.module) {
    rebuilt.standing = Standing::Rejected;
  } else {
    const bool incomplete = std::ranges::any_of(rebuilt.module->items(), lacks_def);
    rebuilt.standing = incomplete ? Standing::NoDef : Standing::Unproved;
  }
  return rebuilt;
}

}  // namespace b17::referee
