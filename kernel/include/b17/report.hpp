// The trusted-base report (interface 5): what was shown about a module, and what that rests on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/family.hpp"

namespace b17 {

enum class Level : std::uint8_t { L0, L1, L2, L3 };

// `L0`, `L1`, `L2-S` or `L3-S`. Parsing takes them with or without the suffix.
std::string_view level_name(Level level);
std::optional<Level> parse_level(std::string_view name);

struct Report {
  struct Entry {
    std::string node;  // a goal ID
    Family family = Family::Assert;
  };
  struct Tested {
    Entry goal;
    std::uint64_t inputs = 0;
  };
  struct Refuted {
    Entry goal;
    std::string def;
    std::vector<std::string> input;  // terms
    std::string outcome;
  };
  struct Failed {
    Entry goal;
    std::string verdict;
  };
  struct Proved {
    Entry goal;
    std::vector<std::string> by;  // stage names
  };
  struct StageDigest {
    std::string name;
    std::string version;
    std::string digest;
  };
  struct Backend {
    std::string rustc, commit, llvm, target;
    std::vector<std::string> flags;
    std::string rust_sha256, binary_sha256;
  };
  struct UsedModule {
    std::string module;
    std::string input_sha256;
    std::vector<std::string> assessed;  // its items that the level and the lists of goals cover
  };

  std::string module;
  std::string input_sha256;
  std::optional<std::string> lockfile_sha256;
  Level level = Level::L0;
  std::vector<Tested> tested;
  std::vector<Entry> untested;
  std::vector<Refuted> refuted;
  std::vector<Entry> uncounted;
  std::vector<Entry> may_abort;
  std::vector<StageDigest> stages;  // `b17c` in the JSON
  std::string prelude;
  std::string solver;
  std::string solver_sha256;
  std::vector<StageDigest> solvers;  // every one asked; `solver` is the first
  std::string policy;
  std::uint64_t budget = 0;
  std::uint32_t seeds = 0;
  std::vector<Proved> proved;  // `solver_trusted` and `proved_by` in the JSON
  std::vector<std::string> brittle;
  std::vector<Failed> failed;
  std::vector<std::string> admitted;
  std::vector<std::string> unsigned_specs;
  std::vector<std::string> core_axioms;
  std::string encoding;
  std::optional<Backend> backend;
  std::string subset;
  std::string core_sha256;           // of the core library's canonical text
  std::vector<UsedModule> uses;      // directly or not, each after those that it needs
  std::vector<std::string> externs;  // the extern items that it rests on, sorted. They are assumed
  std::vector<UsedModule> library;   // the modules of std that it uses, with nothing assessed
};

}  // namespace b17
