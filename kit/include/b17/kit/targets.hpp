// From the paths on a command line to checked modules.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/report.hpp"
#include "b17/stages/front.hpp"

namespace b17 {

class Pipeline;

// One module to work on: a file by itself, or a member of a project.
struct Target {
  SourcePtr source;
  std::vector<SourcePtr> uses;  // each after those that it needs
  std::optional<Subset> subset;
  std::optional<Level> level;  // that its project asks of it
  std::optional<std::string> lockfile_sha256;
  Diagnostics diagnostics;                          // what its project holds against it
  std::optional<std::vector<std::string>> exports;  // if its manifest lists them
  // Both are set if its project has found that `source` passes `check`: its tree, and a checked
  // module that holds that tree among others and that the members share. This spares checking all
  // that each one uses again.
  TreePtr tree;
  ModulePtr linked;
  // The trees of `uses`, if its project has parsed them. Each has its own project's subset.
  std::vector<TreePtr> used_trees;

  // Whether `check_target` is known to give a module, and `diagnostics` alone.
  bool is_linked() const { return linked && !has_errors(diagnostics); }
};

class ProjectReader : public Stage {
 public:
  static constexpr std::string_view kRole = "projects";
  static constexpr std::string_view kManifestName = "b17.yaml";
  static constexpr std::string_view kLockCode = "E-LOCK";
  static constexpr std::string_view kOldLockCode = "W-OLD-LOCK";

  // A project's modules, each after those that it uses.
  virtual std::vector<Target> open(const std::string& manifest_path) = 0;
  // What the project holds against a file below its folder that it does not list.
  virtual Diagnostics check_unlisted(const std::string& /*manifest_path*/,
                                     const SourcePtr& /*source*/) {
    return {};
  }
};

// A file, or `-` for standard input. It reads at most one byte past kMaxSourceBytes, which the
// parser then refuses. Throws UsageError if it can't be read.
SourcePtr read_source(const std::string& path);

// A path is a file, `-`, a project (its manifest or its folder), or a folder, which stands for the
// programs and projects below it in name order. Finding nothing is a UsageError.
std::vector<Target> find_targets(Pipeline& pipeline, const std::vector<std::string>& paths);

// Parses and checks.
Checked check_target(Pipeline& pipeline, const Target& target);
// Parses and checks a new text for a module, with the same name, subset and used modules.
Checked check_variant(Pipeline& pipeline, const Module& original, std::string text);
// Applies the pipeline's rewriters and checks each result. Throws Fault if one breaks the module,
// or changes more than its proofs.
Checked rewrite_module(Pipeline& pipeline, ModulePtr module);

// For commands that take one FILE. A project gives one module that sees all its members.
Checked check_path(Pipeline& pipeline, const std::string& path);

}  // namespace b17
