#include "b17/kit/targets.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/linking.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/descriptor.hpp"

namespace b17 {
namespace fs = std::filesystem;
namespace {

template <typename T>
void move_to_end(std::vector<T>& all, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(all));
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

std::optional<std::string> project_at(const fs::path& path) {
  if (path.filename() == ProjectReader::kManifestName) return path;
  fs::path manifest = path / ProjectReader::kManifestName;
  std::error_code ignored;
  if (is_folder(path) && fs::exists(manifest, ignored)) return manifest;
  return std::nullopt;
}

// Leaves out hidden entries, and links to folders, which could lead in a circle.
std::vector<fs::path> entries_to_visit(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    const bool wanted = is_folder(entry) ? !entry.is_symlink()
                                         : is_one_of(entry.path().extension(),
                                                     kSExpressionExtension, kInfixExtension);
    if (wanted) entries.push_back(entry);
  }
  if (error) throw UsageError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(entries);
  return entries;
}

// In the file's folder or the nearest above it; relative if the file's path is.
std::optional<std::string> manifest_above(const fs::path& file) {
  std::error_code ignored;
  fs::path folder = fs::canonical(fs::absolute(file, ignored).parent_path(), ignored);
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    const fs::path manifest = folder / ProjectReader::kManifestName;
    if (!fs::exists(manifest, ignored)) continue;
    return file.is_absolute() ? manifest : manifest.lexically_proximate(fs::current_path(ignored));
  }
  return std::nullopt;
}

// When a member is named alone, the modules that it uses have no turn to say what the lockfile
// holds against them.
Target with_used_locks(Target member, const std::vector<Target>& members) {
  Diagnostics diagnostics;
  for (const Target& used : members) {
    if (used.diagnostics.empty() || std::ranges::count(member.uses, used.source) == 0) continue;
    for (const Diagnostic& held : used.diagnostics) {
      if (is_one_of(held.code, ProjectReader::kLockCode, ProjectReader::kOldLockCode)) {
        diagnostics.push_back(held);
      }
    }
  }
  move_to_end(diagnostics, std::move(member.diagnostics));
  member.diagnostics = std::move(diagnostics);
  return member;
}

// The members of each project that a command's files have led to, by the path of its manifest.
using OpenProjects = std::map<std::string, std::vector<Target>>;

// A file that a project lists is a member of it, also when it is named by itself.
Target target_of(Pipeline& pipeline, const fs::path& file, OpenProjects& projects) {
  Target alone{.source = read_source(file)};
  if (file == "-" || pipeline.names(ProjectReader::kRole).empty()) return alone;
  const auto manifest = manifest_above(file);
  if (!manifest) return alone;
  auto& reader = pipeline.get<ProjectReader>();
  if (!projects.contains(*manifest)) projects.emplace(*manifest, reader.open(*manifest));
  const std::vector<Target>& members = projects.at(*manifest);
  for (const Target& member : members) {
    std::error_code ignored;
    if (fs::equivalent(member.source->name, file, ignored)) return with_used_locks(member, members);
  }
  alone.diagnostics = reader.check_unlisted(*manifest, alone.source);
  return alone;
}

std::vector<Target> targets_at(Pipeline& pipeline, const fs::path& path, OpenProjects& projects) {
  if (const auto manifest = project_at(path)) return pipeline.get<ProjectReader>().open(*manifest);
  if (!is_folder(path)) return {target_of(pipeline, path, projects)};
  std::vector<Target> targets;
  for (const fs::path& entry : entries_to_visit(path)) {
    move_to_end(targets, targets_at(pipeline, entry, projects));
  }
  return targets;
}

// The first member that fails is the cause of whatever is wrong with those after it.
Checked check_project(Pipeline& pipeline, const std::vector<Target>& members) {
  std::vector<TreePtr> trees;
  Diagnostics warnings;
  std::set<SourcePtr> dependencies;
  for (const Target& member : members) {
    for (const TreePtr& used : member.used_trees) {
      const SourcePtr& source = used->source();
      if (!source->package.empty() && dependencies.insert(source).second) trees.push_back(used);
    }
    std::ranges::copy(member.diagnostics, std::back_inserter(warnings));
    if (member.is_linked()) {
      trees.push_back(member.tree);
      continue;
    }
    Checked checked = check_target(pipeline, member);
    if (!checked.module) return checked;
    trees.push_back(pipeline.get<Parser>().parse(member.source, checked.module->subset()).tree);
  }
  Checked linked = link_modules(pipeline, trees);
  move_to_end(linked.diagnostics, std::move(warnings));
  return linked;
}

Checked parse_and_check(Pipeline& pipeline, SourcePtr source, Subset subset,
                        const std::vector<TreePtr>& uses) {
  Parsed parsed = pipeline.get<Parser>().parse(std::move(source), subset);
  Checked checked = parsed.tree ? pipeline.get<Checker>().check(parsed.tree, uses) : Checked{};
  move_to_end(parsed.diagnostics, std::move(checked.diagnostics));
  checked.diagnostics = std::move(parsed.diagnostics);
  return checked;
}

}  // namespace

SourcePtr read_source(const std::string& path) {
  constexpr std::size_t kLimit = kMaxSourceBytes + 1;
  if (path == "-")
    return make_source("<stdin>", read_up_to(STDIN_FILENO, kLimit, "standard input"));
  return make_source(path, read_up_to(open_to_read(path).number(), kLimit, path));
}

std::vector<Target> find_targets(Pipeline& pipeline, const std::vector<std::string>& paths) {
  if (paths.empty()) throw UsageError("give a file, a folder, or - for standard input");
  if (std::ranges::count(paths, "-") > 1) throw UsageError("give - (standard input) only once");
  std::vector<Target> targets;
  OpenProjects projects;
  for (const std::string& path : paths) {
    std::vector<Target> found = targets_at(pipeline, path, projects);
    if (found.empty()) {
      throw UsageError(fmt::format(
          "{} holds no .b17 file and no .babel file; give a file or another folder", path));
    }
    move_to_end(targets, std::move(found));
  }
  return targets;
}

Checked check_target(Pipeline& pipeline, const Target& target) {
  if (has_errors(target.diagnostics)) return {nullptr, target.diagnostics};
  const Subset subset = target.subset.value_or(pipeline.subset());
  Diagnostics diagnostics = target.diagnostics;
  // A caller may have changed `uses` since the project was read.
  const bool are_parsed = std::ranges::equal(target.used_trees, target.uses, {}, &Tree::source);
  std::vector<TreePtr> uses = are_parsed ? target.used_trees : std::vector<TreePtr>();
  for (const SourcePtr& source : std::span(target.uses).subspan(uses.size())) {
    Parsed parsed = pipeline.get<Parser>().parse(source, subset);
    if (!parsed.tree) {
      move_to_end(diagnostics, std::move(parsed.diagnostics));
      return {nullptr, std::move(diagnostics)};
    }
    uses.push_back(std::move(parsed.tree));
  }
  Checked checked = parse_and_check(pipeline, target.source, subset, uses);
  move_to_end(diagnostics, std::move(checked.diagnostics));
  return {has_errors(diagnostics) ? nullptr : checked.module, std::move(diagnostics),
          std::move(checked.partial)};
}

Checked check_variant(Pipeline& pipeline, const Module& original, std::string text) {
  const Source& source = *original.source();
  return parse_and_check(pipeline, make_source(source.name, std::move(text), source.package),
                         original.subset(), original.used_trees());
}

Checked check_path(Pipeline& pipeline, const std::string& path) {
  OpenProjects projects;
  if (project_at(path)) return check_project(pipeline, targets_at(pipeline, path, projects));
  if (is_folder(path)) {
    throw UsageError(fmt::format("{} is a folder with no {}; give one file or a project", path,
                                 ProjectReader::kManifestName));
  }
  return check_target(pipeline, target_of(pipeline, path, projects));
}

}  // namespace b17
