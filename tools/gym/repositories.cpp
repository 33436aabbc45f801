#include "repositories.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"
#include "fences.hpp"

namespace b17::gym {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTaskFolder = "task";
constexpr std::string_view kSolutionFolder = "solution";

bool is_project(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(folder / ProjectReader::kManifestName, absent);
}

bool is_source(const fs::path& file) {
  return is_one_of(file.extension().string(), kInfixExtension, kSExpressionExtension) &&
         !file.filename().string().starts_with('.');
}

// The task's own files, and the modules that lie beside them, as `grade` finds them.
ProjectFiles read_solution(const fs::path& folder, const PosedProject& posed) {
  std::set<fs::path> names;
  std::set<fs::path> folders{""};
  std::error_code absent;
  for (const auto& [file, text] : posed.files) {
    if (fs::exists(folder / file, absent)) names.insert(file);
    folders.insert(fs::path(file).parent_path());
  }
  for (const fs::path& inside : folders) {
    for (const fs::path& file : files_in(folder / inside, kInfixExtension)) {
      if (posed.module->subset() == Subset::Two) names.insert(inside / file.filename());
    }
  }
  ProjectFiles files;
  for (const fs::path& name : names) files.emplace_back(name, read_source(folder / name)->text);
  return files;
}

std::size_t nodes_of_code(const Module& module) {
  std::size_t nodes = 0;
  for (const Item& item : module.items()) {
    if (item.origin != Origin::Core && item.body) walk(item.body, [&](Term) { ++nodes; });
  }
  return nodes;
}

std::string_view tag_for(std::string_view file) {
  return file.ends_with(kInfixExtension) ? kInfixTag : kSExpressionTag;
}

// The name after `module`, if the text starts with that word.
std::string_view declared_module(std::string_view text) {
  constexpr std::string_view kWord = "module ";
  text = trim(text);
  while (text.starts_with("//") || text.starts_with(';')) {
    text = trim(text.substr(std::min(text.find('\n'), text.size())));
  }
  if (text.starts_with('(')) text.remove_prefix(1);
  if (!text.starts_with(kWord)) return {};
  text = trim(text.substr(kWord.size()));
  return text.substr(0, text.find_first_of(" \t\n;("));
}

std::string file_for(const PosedProject& posed, const Fence& fence) {
  if (!fence.file.empty()) return fs::path(fence.file).lexically_normal();
  const std::string_view module = declared_module(fence.content);
  if (module.empty()) return posed.files.size() == 1 ? posed.files.front().first : "";
  const auto member = std::ranges::find(
      posed.files, module, [](const auto& file) { return declared_module(file.second); });
  return member != posed.files.end() ? member->first : fmt::format("{}{}", module, kInfixExtension);
}

}  // namespace

bool is_repository(const fs::path& folder) {
  return is_project(folder / kTaskFolder) || is_project(folder);
}

std::string project_in(const fs::path& repository) {
  return is_project(repository / kTaskFolder) ? repository / kTaskFolder : repository;
}

std::string digest_of_repository(const fs::path& repository) {
  std::set<std::string> lines;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(repository)) {
    const fs::path& file = entry.path();
    if (!is_source(file) && file.filename() != ProjectReader::kManifestName) continue;
    lines.insert(
        fmt::format("{} {}", file.lexically_relative(repository).string(), sha256_of_file(file)));
  }
  return sha256(join({lines.begin(), lines.end()}, "\n"));
}

Task pose_repository(Pipeline& pipeline, const std::string& id, const fs::path& repository) {
  auto& referee = pipeline.get<Referee>();
  Task task{.id = id, .project = project_in(repository)};
  task.posed = referee.pose_project(task.project);
  std::string hashes;
  for (const Item* item : task.posed_items()) hashes += item->spec_hash + '\n';
  if (hashes.empty())
    throw UsageError(fmt::format("{} has no spec or lemma to pose", task.project));
  task.lang = language_of(*task.posed.module);
  task.spec_name = name_of(id);
  task.spec_sha256 = sha256(hashes);
  task.text = as_fences(task.posed.files);

  const bool is_its_own = task.project == repository;
  const ProjectFiles solution =
      read_solution(is_its_own ? repository : repository / kSolutionFolder, task.posed);
  const Judgement solved =
      referee.assemble_project(task.project, solution, GradingMode::CodeAndProof);
  if (!solved.module) {
    throw UsageError(fmt::format("the solution of `{}` does not fit its task:\n{}", id,
                                 print(solved.diagnostics.front())));
  }
  task.solved = solved.module;
  task.solution = as_fences(solution);
  task.difficulty = difficulty_of(nodes_of_code(*task.solved));
  return task;
}

std::string as_fences(const ProjectFiles& files) {
  std::vector<std::string> fences;
  for (const auto& [file, text] : files) {
    fences.push_back(fenced(text, fmt::format("{} {}", tag_for(file), file)));
  }
  return join(fences, "\n");
}

ProjectFiles files_in_reply(const Task& task, std::string_view reply) {
  std::map<std::string, std::string> last;
  for (Fence& fence : fences_in(reply, {kInfixTag, kSExpressionTag})) {
    const std::string file = file_for(task.posed, fence);
    if (!file.empty()) last[file] = std::move(fence.content);
  }
  return {last.begin(), last.end()};
}

}  // namespace b17::gym
