// `b17.lock` (interface 7): the contracts that were signed when it was written, and what the
// manifest then asked of each module.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/report.hpp"

namespace b17::project {

struct Pin {
  std::string module;
  std::string name;
  std::string spec;                        // its hash
  std::optional<ContractRecord> contract;  // a lockfile of version 1 has none

  Kind kind() const { return contract ? contract->kind : Kind::Spec; }
};

struct LockedModule {
  std::string name;
  Level level = Level::L3;
  // The specs and lemmas under its `exports`; with no such list, its pinned specs.
  std::vector<std::string> exports;
};

struct Lockfile {
  std::vector<Pin> pins;
  std::vector<LockedModule> modules;
  bool is_old = false;  // of version 1, which has neither names nor modules
  // Of the text that `b17c lock` wrote, whatever a checkout did to it.
  std::string sha256;
};

std::string lockfile_path(const std::string& manifest_path);
// Nothing if there is none. Throws UsageError if it is damaged or of another version.
std::optional<Lockfile> read_lockfile(const std::string& path);
std::string lockfile_text(const Lockfile& lockfile);

}  // namespace b17::project
