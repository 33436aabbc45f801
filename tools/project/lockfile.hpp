// `b17.lock` (interface 7): the contracts that were signed when it was written, what the
// manifest then asked of each module, and the content of each dependency.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/report.hpp"

namespace b17::project {

struct Pin {
  std::string module;
  std::string name;                        // as it is declared
  std::string spec;                        // its hash
  std::optional<ContractRecord> contract;  // a lockfile of version 1 has none

  Kind kind() const { return contract ? contract->kind : Kind::Spec; }
  bool is_of_b17_2() const { return spec.starts_with("spec2:"); }
  // What no other item of the project is called. In B17-2 that starts with its module's name.
  std::string full_name() const { return is_of_b17_2() ? module + "." + name : name; }
};

struct DependencyPin {
  std::string name;
  std::string sha256;
  // Only if it comes by git: what the manifest said, and what that then meant.
  std::string git;
  std::string rev;
  std::string commit;
  friend bool operator==(const DependencyPin&, const DependencyPin&) = default;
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
  std::vector<DependencyPin> dependencies;
  // The hash of each extern function of the project's own modules, by `MODULE.NAME`.
  std::map<std::string, std::string> externs;
  // Of the text that `b17c lock` wrote, whatever a checkout did to it.
  std::string sha256;
};

inline bool is_assumed(const Item& item) { return item.is_extern && item.kind != Kind::Data; }

std::string lockfile_path(const std::string& manifest_path);
// Nothing if there is none. Throws UsageError if it is damaged or of another version.
std::optional<Lockfile> read_lockfile(const std::string& path);
std::string lockfile_text(const Lockfile& lockfile);

}  // namespace b17::project
