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

// L3K is L3 with every goal kernel-checked, which only checking proofs again can reach.
enum class Level : std::uint8_t { L0, L1, L2, L3, L3K };

// `L0`, `L1`, `L2-S`, `L3-S` or `L3-K`.
std::string_view level_name(Level level);
// One of the levels that a verifier can reach, with or without its suffix. So never L3K.
std::optional<Level> parse_level(std::string_view name);

// Whose word a proved goal rests on, from the most trust to the least.
enum class Tier : std::uint8_t {
  SolverTrusted,  // a settler's or a solver's, or a cache's record of it
  CheckedAgain,   // a solver's, on a quantifier-free problem made from a saved proof
  KernelChecked,  // a proof assistant's kernel's, on that problem
};

// `solver-trusted`, `checked again` or `kernel-checked`.
std::string_view tier_name(Tier tier);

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
    Tier tier = Tier::SolverTrusted;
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
  struct Cost {
    std::string item;
    std::string bound;  // as its module spells it
    bool proved = false;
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
  std::vector<Proved> proved;  // in the JSON, `proved_by` and a list for each tier
  std::vector<std::string> brittle;
  std::vector<Failed> failed;
  std::vector<std::string> admitted;
  std::vector<std::string> unsigned_specs;
  std::vector<std::string> core_axioms;
  std::string encoding;
  std::optional<Backend> backend;
  std::string subset;
  std::string core_sha256;            // of the core library's canonical text
  std::vector<UsedModule> uses;       // directly or not, each after those that it needs
  std::vector<std::string> externs;   // the extern items that it rests on, sorted. They are assumed
  std::vector<UsedModule> library;    // the modules of std that it uses, with nothing assessed
  std::optional<StageDigest> kernel;  // the proof assistant, if one was asked
  std::vector<Cost> costs;            // of its own items that state one
};

}  // namespace b17
