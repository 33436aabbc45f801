// The tasks that can be posed: each is a solved program with its solution taken out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17::gym {

// The part of a task's ID before the slash.
inline constexpr std::string_view kB17 = "b17";
inline constexpr std::string_view kB171 = "b17-1";
inline constexpr std::string_view kCost = "cost";
inline constexpr std::string_view kRepositories = "repositories";
inline constexpr std::string_view kDafny = "dafny";
inline constexpr std::string_view kPool = "pool";
// The language of a task that is B17-2, which is posed in infix.
inline constexpr std::string_view kB172 = "b17-2";

std::string_view family_of(std::string_view task_id);
std::string_view name_of(std::string_view task_id);

struct Task {
  std::string id;
  std::string lang;  // `b17`, `b17-1`, `b17-2` or `dafny`
  std::string difficulty;
  std::string text;      // as it is posed
  std::string solution;  // the code of a right reply
  std::string spec_name;
  std::string spec_sha256;

  // The solved program and its first spec. Dafny has neither, and a repository no such spec.
  ModulePtr solved;
  const Item* spec = nullptr;

  // Of a repository, whose text and solution are a fence for each file.
  std::string project;  // its path
  PosedProject posed;

  bool is_repository() const { return !project.empty(); }
  // The specs and laws that a reply must meet.
  std::vector<const Item*> posed_items() const;
  bool has_cost_bound() const;
  bool is_dafny() const { return lang == kDafny; }
  Target target() const;
};

// Knows tasks by their files, and reads each when it is first asked for.
class Catalog {
 public:
  explicit Catalog(Pipeline& pipeline);

  // Adds a `.b17` or `.babel` file or a repository, or those in a folder, as `pool/NAME`. Gives
  // their IDs.
  std::vector<std::string> add_to_pool(const std::string& path);

  // Each selector is an ID or a family. With none, it gives all tasks in Babel-17.
  std::vector<std::string> select(const std::vector<std::string>& selectors) const;
  bool knows(std::string_view selector) const;
  // Of all the tasks' IDs and files.
  std::string digest() const;

  // These throw UsageError on an unknown ID, and `task` also on a file that makes no task.
  const Task& task(const std::string& id);
  Checked check(const std::string& id) const;
  bool is_repository(const std::string& id) const;

 private:
  [[noreturn]] void refuse(std::string_view id) const;
  const std::string& path_of(const std::string& id) const;
  Task pose(const std::string& id) const;
  Task pose_in_dafny(const std::string& id);

  Pipeline& pipeline_;
  std::map<std::string, std::string> paths_;
  std::map<std::string, Task> tasks_;
};

// In order of name, and without hidden ones.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view extension);
std::string_view language_of(const Module& module);
std::string difficulty_of(std::size_t solution_nodes);

// The first that is public, or else the first of all; null if the module has none of its own.
const Item* first_spec(const Module& module);

}  // namespace b17::gym
