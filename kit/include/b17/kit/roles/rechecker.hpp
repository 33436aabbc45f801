// The role that checks saved proofs again. docs/recheck.md gives the format of their file.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/report.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/json.hpp"

namespace b17 {

// Some items of a module. Subjects that share a module share the work on what they both reach.
struct ProofSubject {
  ModulePtr module;
  std::vector<const Item*> items;
};

struct RecheckRequest {
  unsigned jobs = 0;                  // 0: one for each core
  std::optional<std::string> solver;  // a stage name, in place of the rechecker's own choice
  std::uint32_t seed = 0;             // of the solver, to show that it makes no difference
  bool with_std = false;  // also the reached items of std and the core, by the proofs that ship
  bool keep_problems = false;                 // fill in RecheckedGoal::problem
  std::string file_name = "the proofs";       // for errors
  const std::atomic<bool>* cancel = nullptr;  // once true, the call throws Cancelled
};

struct RecheckedGoal {
  GoalSite site;
  bool confirmed = false;
  std::string reason;                         // if it is not, why, in a few words
  std::shared_ptr<const smt::Query> problem;  // with no quantifier; null if its proof was refused
  // If it is confirmed. A ProofKernel may raise it, or else say in `reason` why not.
  Tier tier = Tier::CheckedAgain;
  std::string theorem;  // what that kernel calls its problem
};

struct RecheckedItem {
  const Item* item = nullptr;
  bool lacks_def = false;
  std::vector<RecheckedGoal> goals;

  // Of this item alone. Its goals assume the contracts of those that it reaches.
  bool is_confirmed() const {
    return !lacks_def && std::ranges::all_of(goals, &RecheckedGoal::confirmed);
  }
};

class Rechecker : public Stage {
 public:
  static constexpr std::string_view kRole = "rechecker";
  // The subjects' items and all that they reach, each once. Throws UsageError if the text is no
  // proof file of a known version, and Fault if the solver refutes a problem that has a model. A
  // bad proof in the file costs only its goal.
  virtual std::vector<RecheckedItem> recheck(const std::vector<ProofSubject>& subjects,
                                             std::string_view proofs,
                                             const RecheckRequest& request) = 0;
  // The problem that one goal's entry makes of its query: no quantifier, and if its claim follows
  // then the query's does. Its first assumptions are the entry's facts, instances and witnesses, in
  // that order. Throws UsageError, with the reason, if the entry is refused.
  virtual smt::Query ground(smt::Query query, const json::value& proof) const = 0;
  // The one that RecheckRequest::solver stands for. Throws UsageError if it is not installed.
  virtual Solver& solver(const std::optional<std::string>& name) = 0;
};

}  // namespace b17
