#include "tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <iterator>
#include <set>
#include <system_error>
#include <unordered_set>

#include "b17/errors.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "dafny/assembly.hpp"
#include "repositories.hpp"

namespace b17::gym {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entries_in(const fs::path& folder,
                                 const std::function<bool(const fs::path&)>& is_wanted) {
  std::vector<fs::path> entries;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!hidden && is_wanted(entry.path())) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> tasks_in(const fs::path& folder) {
  std::vector<fs::path> tasks = files_in(folder, kSExpressionExtension);
  std::ranges::move(files_in(folder, kInfixExtension), std::back_inserter(tasks));
  std::ranges::move(entries_in(folder, is_repository), std::back_inserter(tasks));
  return tasks;
}

std::string id_of(std::string_view family, const fs::path& file) {
  const fs::path name = fs::is_directory(file) ? fs::canonical(file).filename() : file.stem();
  return fmt::format("{}/{}", family, name.string());
}

bool selects(std::string_view selector, std::string_view id) {
  return selector == id || selector == family_of(id);
}

// The declarations that give a spec its meaning.
std::unordered_set<Term> declarations_behind(const Item& spec) {
  std::unordered_set<Term> found{spec.declaration};
  for (std::vector<const Item*> open{&spec}; !open.empty();) {
    const Item* item = open.back();
    open.pop_back();
    for (const Item* other : item->spec_mentions) {
      if (found.insert(other->declaration).second) open.push_back(other);
    }
  }
  return found;
}

void write_as_s_expression(const Parser& parser, const std::unordered_set<Term>& shown,
                           Task& task) {
  const view::Module parts(task.solved->tree().root());
  task.text = fmt::format("(module {}\n  {}", task.solved->name(), parser.format(parts.header, 2));
  for (const Term part : parts.items) {
    if (shown.contains(part)) {
      task.text += "\n  " + parser.format(part, 2);
    } else {
      task.solution += parser.format(part, 0) + "\n";
    }
  }
  task.text += ")\n";
}

// A `fn` is both task and solution, so the solution is the whole module.
void write_as_infix(const std::unordered_set<Term>& shown, Task& task) {
  const Term root = task.solved->tree().root();
  build::Nodes items = build::copy_each(view::uses_of(root));
  for (const Item* item : task.solved->own_items()) {
    if (!shown.contains(item->declaration) && !item->is_extern) continue;
    items.push_back(build::copy(item->declaration));
    if (item->kind != Kind::Spec || item->declaration.find(Kind::Effects)) continue;
    const build::Node inferred = build::spec(item->name, {}, {}, item->effects).children().back();
    items.back() = build::inserted(items.back(), item->declaration.size(), {inferred});
  }
  const build::Node header = build::copy(view::Module(root).header);
  task.text = infix_module_text(build::module(task.solved->name(), header, items));
  task.solution = infix_module_text(build::copy(root));
}

}  // namespace

std::string_view family_of(std::string_view task_id) {
  return task_id.substr(0, task_id.find('/'));
}

std::string_view name_of(std::string_view task_id) {
  return task_id.substr(task_id.rfind('/') + 1);
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  return entries_in(folder, [&](const fs::path& file) { return file.extension() == extension; });
}

std::string_view language_of(const Module& module) {
  return std::array{kB17, kB171, kB172}.at(static_cast<std::size_t>(module.subset()));
}

std::string difficulty_of(std::size_t solution_nodes) {
  constexpr std::size_t kMedium = 200;
  constexpr std::size_t kHard = 1000;
  if (solution_nodes >= kHard) return "hard";
  return solution_nodes >= kMedium ? "medium" : "easy";
}

const Item* first_spec(const Module& module) {
  std::vector<const Item*> specs = module.own_items();
  std::erase_if(specs,
                [](const Item* item) { return item->kind != Kind::Spec || item->is_extern; });
  std::ranges::stable_partition(specs, &Item::is_public);
  return specs.empty() ? nullptr : specs.front();
}

std::vector<const Item*> Task::posed_items() const {
  if (!is_repository()) return {spec};
  std::vector<const Item*> items = posed.specs;
  items.insert(items.end(), posed.laws.begin(), posed.laws.end());
  return items;
}

bool Task::has_cost_bound() const {
  return std::ranges::any_of(posed_items(),
                             [](const Item* item) { return static_cast<bool>(item->cost); });
}

Target Task::target() const {
  return {
      .source = make_source(
          fmt::format("{}{}", name_of(id), lang == kB172 ? kInfixExtension : kSExpressionExtension),
          text),
      .subset = solved->subset()};
}

Catalog::Catalog(Pipeline& pipeline) : pipeline_(pipeline) {
  for (const std::string_view family : {kB17, kB171, kCost, kRepositories, kDafny}) {
    const std::string folder = data_path(fmt::format("tasks-{}", family));
    for (const fs::path& file : family == kDafny ? files_in(folder, ".dfy") : tasks_in(folder)) {
      paths_.emplace(id_of(family, file), file);
    }
  }
  if (paths_.empty()) {
    throw UsageError(
        fmt::format("there are no tasks in {}; install b17c again", data_path("tasks-b17")));
  }
}

std::vector<std::string> Catalog::add_to_pool(const std::string& path) {
  std::error_code absent;
  if (!fs::exists(path, absent)) {
    throw UsageError(fmt::format("cannot read {}: no such task, file or folder", path));
  }
  const bool is_one_task = !fs::is_directory(path) || project_in(path) != path;
  const std::vector<fs::path> files = is_one_task ? std::vector<fs::path>{path} : tasks_in(path);
  if (files.empty()) {
    throw UsageError(fmt::format(
        "{} holds no .b17 file and no .babel file, and no folder with a {} or a task/{}", path,
        ProjectReader::kManifestName, ProjectReader::kManifestName));
  }
  std::vector<std::string> ids;
  for (const fs::path& file : files) {
    const auto [known, is_new] = paths_.emplace(id_of(kPool, file), file);
    if (!is_new && !fs::equivalent(known->second, file, absent)) {
      throw UsageError(fmt::format("{} and {} would both be `{}`; rename one", known->second,
                                   file.string(), known->first));
    }
    ids.push_back(known->first);
  }
  return ids;
}

bool Catalog::knows(std::string_view selector) const {
  return std::ranges::any_of(paths_,
                             [&](const auto& entry) { return selects(selector, entry.first); });
}

std::string Catalog::digest() const {
  std::string listing;
  for (const auto& [id, path] : paths_) {
    listing += fmt::format(
        "{} {}\n", is_repository(id) ? digest_of_repository(path) : sha256_of_file(path), id);
  }
  return sha256(listing);
}

std::vector<std::string> Catalog::select(const std::vector<std::string>& selectors) const {
  std::vector<std::string> ids;
  std::set<std::string_view> seen;
  const auto add = [&](std::string_view selector) {
    for (const auto& [id, path] : paths_) {
      if (selects(selector, id) && seen.insert(id).second) ids.push_back(id);
    }
  };
  if (selectors.empty())
    std::ranges::for_each(std::array{kB17, kB171, kCost, kRepositories, kPool}, add);
  for (const std::string& selector : selectors) {
    if (!knows(selector)) refuse(selector);
    add(selector);
  }
  return ids;
}

void Catalog::refuse(std::string_view id) const {
  std::vector<std::string_view> ids;
  ids.reserve(paths_.size());
  for (const auto& [known, path] : paths_) ids.emplace_back(known);
  const auto same_name = std::ranges::find(ids, name_of(id), name_of);
  const auto nearest = same_name != ids.end() ? std::string(*same_name) : nearest_name(id, ids);
  std::string advice = nearest ? fmt::format("did you mean `{}`?", *nearest)  //
                               : "`b17c gym tasks` lists them";
  if (family_of(id) == kPool && !knows(kPool)) advice = "give the pool's folder with --pool";
  throw UsageError(fmt::format("there is no task `{}`; {}", shorten(id, 80), advice));
}

const std::string& Catalog::path_of(const std::string& id) const {
  const auto found = paths_.find(id);
  if (found == paths_.end()) refuse(id);
  return found->second;
}

Checked Catalog::check(const std::string& id) const {
  Target target{.source = read_source(path_of(id))};
  if (family_of(id) == kB17) target.subset = Subset::Zero;
  if (family_of(id) == kB171) target.subset = Subset::One;
  Checked checked = check_target(pipeline_, target);
  if (checked.module || family_of(id) != kPool) return checked;
  // A pool may mix subsets, and an S-expression doesn't say that it is B17-2.
  target.subset = Subset::Two;
  Checked later = check_target(pipeline_, target);
  return later.module ? later : checked;
}

bool Catalog::is_repository(const std::string& id) const { return fs::is_directory(path_of(id)); }

const Task& Catalog::task(const std::string& id) {
  if (const auto found = tasks_.find(id); found != tasks_.end()) return found->second;
  return tasks_.emplace(id, family_of(id) == kDafny ? pose_in_dafny(id) : pose(id)).first->second;
}

Task Catalog::pose(const std::string& id) const {
  if (is_repository(id)) return pose_repository(pipeline_, id, path_of(id));
  const Checked checked = check(id);
  if (!checked.module) {
    throw UsageError(
        fmt::format("the task `{}` fails tier 0:\n{}", id, print(checked.diagnostics.front())));
  }
  Task task{.id = id, .solved = checked.module, .spec = first_spec(*checked.module)};
  if (task.spec == nullptr) throw UsageError(fmt::format("{} has no spec to pose", path_of(id)));
  task.lang = language_of(*task.solved);
  task.spec_name = task.spec->name;
  task.spec_sha256 = task.spec->spec_hash.substr(task.spec->spec_hash.find(':') + 1);

  const std::unordered_set<Term> shown = declarations_behind(*task.spec);
  if (task.lang == kB172) {
    write_as_infix(shown, task);
  } else {
    write_as_s_expression(pipeline_.get<Parser>(), shown, task);
  }
  std::size_t solution_nodes = 0;
  for (const Term part : view::Module(task.solved->tree().root()).items) {
    if (!shown.contains(part)) walk(part, [&](Term) { ++solution_nodes; });
  }
  task.difficulty = difficulty_of(solution_nodes);
  return task;
}

Task Catalog::pose_in_dafny(const std::string& id) {
  const std::string solved = read_file(path_of(id));
  const dafny::Contract contract = dafny::contract_of(solved);
  return {.id = id,
          .lang = std::string(kDafny),
          .difficulty = task(fmt::format("{}/{}", kB17, name_of(id))).difficulty,
          .text = contract.text,
          .solution = solved,
          .spec_name = contract.method,
          .spec_sha256 = sha256(contract.text)};
}

}  // namespace b17::gym
