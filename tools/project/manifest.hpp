// `b17.yaml`: a project's modules, the level that each must reach, and the projects that it needs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/command.hpp"
#include "b17/kinds.hpp"
#include "b17/options.hpp"
#include "b17/report.hpp"

namespace b17::project {

struct Listed {
  std::string name;
  std::string file;  // relative to the manifest's folder
  std::string path;  // as it is opened
  Level level = Level::L3;
  std::optional<std::vector<std::string>> uses;
  std::optional<std::vector<std::string>> exports;
  Options entry;  // where a mistake is reported
};

struct Dependency {
  std::string name;
  std::string path;  // as it is opened; empty if it comes by git
  std::string git;   // as it is written
  std::string rev;   // empty for the repository's HEAD
  Options entry;
};

struct Manifest {
  std::string path;
  Subset subset = Subset::One;
  std::vector<Listed> modules;  // as written
  std::vector<Dependency> dependencies;
};

// Throws UsageError with file, line and fix. `subset` serves where the file names none.
Manifest read_manifest(const std::string& path, Subset subset);

// Of the project that a command's optional argument names. Throws UsageError if there is none.
std::string manifest_of(const Invocation& invocation);

}  // namespace b17::project
