// The role that turns goals and solvers' answers into verdicts.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/goals.hpp"
#include "b17/report.hpp"
#include "b17/stage.hpp"

namespace b17 {

enum class Verdict : std::uint8_t { Proved, Failed, Unknown, Brittle, Disputed, Error };

// Quick leaves out the solvers' expensive rungs and whole budgets. What it proves is proved.
enum class Effort : std::uint8_t { Quick, Full };

struct GoalResult {
  GoalSite site;
  Verdict verdict = Verdict::Unknown;
  std::string verdict_text;            // `proved`, `brittle: proved under 3 of 10 …`, `error: …`
  std::vector<std::string> proved_by;  // stage names
  std::uint64_t units = 0;             // what its answers cost when they were computed
  bool cached = false;
  bool stopped = false;     // a wall clock or a memory cap kept it unproved, or out of the closure
  bool in_closure = false;  // with VerifyRequest::assess
  std::optional<Counterexample> counterexample;
  bool gave_up_early = false;  // it is unproved, and something that might prove it was not tried
};

// How solvers are run. What is left unset comes from the pipeline.
struct SolvingOptions {
  unsigned jobs = 0;  // 0: one for each core
  bool use_cache = true;
  std::optional<std::string> cache_folder;
  const std::atomic<bool>* cancel = nullptr;  // once true, the call throws Cancelled
  std::function<void(std::size_t done, std::size_t total)> progress;
};

struct VerifyRequest {
  SolvingOptions solving;
  std::optional<std::uint32_t> seeds;
  std::optional<std::vector<const Item*>> items;  // by default, the module's own
  bool assess = false;      // find the closure, run the tests, and write the report
  bool explain = true;      // search for failing conjuncts and counterexamples
  bool quick = false;       // first rungs only, for tools that try many guesses
  bool stop_early = false;  // after an unproved goal, later ones may be left out
  std::optional<std::vector<std::string>>
      solvers;  // stage names, in place of the pipeline's choice
  Effort effort = Effort::Full;
  // `assess` implies these two.
  bool every_goal = true;  // go on with an item's other goals once one has failed
  bool with_used = false;  // also prove the items of other modules that the items rest on
};

struct Verification {
  ModulePtr module;  // which the results point into
  std::vector<GoalResult> goals;
  Diagnostics diagnostics;  // unproved goals, specs with no def, and warnings
  std::optional<Report> report;
  bool verified = false;  // every goal is proved and every spec has a def
  bool trusted = true;    // no goal is disputed or in error
};

// One query for one solver of the pipeline.
struct Question {
  const smt::Query* query = nullptr;
  std::string solver;  // a stage name
  smt::Attempt attempt;
};

struct Reply {
  smt::Answer answer;
  double seconds = 0;  // when it was computed
  bool cached = false;
};

// It keeps its workers and cache warm between calls. One thread uses it at a time.
class Verifier : public Stage {
 public:
  static constexpr std::string_view kRole = "verifier";
  virtual Verification verify(const ModulePtr& module, const VerifyRequest& request) = 0;
  // Runs solvers as `verify` does, in parallel, isolated and cached, but applies no policy.
  virtual std::vector<Reply> ask(const std::vector<Question>& questions,
                                 const SolvingOptions& options) = 0;
  // The routine invariants and measures that `verify` would prove the item with.
  virtual Guesses choose_guesses(const Module& /*module*/, const Item& /*item*/,
                                 const SolvingOptions& /*options*/) {
    return {};
  }
};

}  // namespace b17
