// `b17.yaml`: a project's modules, what each uses and exports, and the level that each must reach.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/report.hpp"

namespace b17::project {

struct Listed {
  std::string name;
  std::string path;
  Level level = Level::L3;
  std::vector<std::size_t> sees;  // the modules that it uses, directly or not, in order
  std::optional<std::vector<std::string>> exports;
};

struct Manifest {
  Subset subset = Subset::One;
  std::vector<Listed> modules;  // each after those that it uses, and otherwise as written
};

// Throws UsageError with file, line and fix. `subset` serves where the file names none.
Manifest read_manifest(const std::string& path, Subset subset);

}  // namespace b17::project
