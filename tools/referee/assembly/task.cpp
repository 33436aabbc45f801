#include "assembly/task.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "assembly/assembly.hpp"
#include "b17/errors.hpp"

namespace b17::referee {

namespace fs = std::filesystem;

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

std::vector<const Item*> Task::posed(Kind kind) const {
  std::vector<const Item*> items;
  for (const Item& item : whole->items()) {
    const bool is_of_a_member = item.origin == (is_project ? Origin::Used : Origin::Own) &&
                                item.declaration.tree().source()->package.empty();
    if (item.kind == kind && !item.is_extern && is_of_a_member) items.push_back(&item);
  }
  return items;
}

}  // namespace b17::referee
