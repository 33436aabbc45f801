#include "rechecker.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <unordered_set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/dependencies.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/support/files.hpp"
#include "grounding.hpp"
#include "refutation.hpp"

namespace b17::recheck {
namespace {

// The name of a stage, and of the installed pipeline that has it.
constexpr const char* kDefaultSolver = "cvc5";
constexpr std::int64_t kDefaultSeconds = 60;
constexpr std::int64_t kDefaultMebibytes = 2048;

Strategy strategy_of(const json::value& proof) {
  const json::value* name =
      proof.is_object() ? proof.get_object().if_contains("strategy") : nullptr;
  if (name == nullptr) return Strategy::Plain;
  for (const auto& [known, strategy] : kStrategyNames) {
    if (*name == json::value(known)) return strategy;
  }
  throw UsageError("its proof has an unknown strategy");
}

// An item's goals under one choice of guesses, with their problems.
struct Grounded {
  Grounded(ItemQueries queries, const ProofFile& file) {
    for (std::size_t at = 0; at < queries.goals().size(); ++at) {
      RecheckedGoal& goal = goals.emplace_back(RecheckedGoal{queries.goals()[at].site});
      std::optional<smt::Query> query = queries.query(at, Strategy::Plain);
      const json::value* saved = file.proof_of(query.value());
      const json::value nothing = json::object();
      const json::value& proof = saved != nullptr ? *saved : nothing;
      if (saved == nullptr) goal.reason = "the file has no proof of it";
      if (saved != nullptr) ++with_proof;
      try {
        const Strategy strategy = strategy_of(proof);
        if (strategy != Strategy::Plain) query = queries.query(at, strategy);
        if (!query) throw UsageError("its proof's strategy does not apply to it");
        goal.problem = std::make_shared<smt::Query>(ground_problem(std::move(*query), proof));
      } catch (const UsageError& refusal) {
        goal.reason = refusal.what();
      }
    }
  }

  bool is_covered() const { return with_proof == goals.size(); }

  std::vector<RecheckedGoal> goals;
  std::size_t with_proof = 0;
};

// What is guessed has goals like anything written, so each choice gives all that must be proved.
std::vector<RecheckedGoal> ground_item(const GoalGenerator& generator, const Module& module,
                                       const Item& item, const ProofFile& file) {
  std::optional<Grounded> best;
  for (Guesses& guesses : file.guesses_for(module, item)) {
    Grounded next({generator, module, item, std::move(guesses)}, file);
    if (next.is_covered()) return std::move(next.goals);
    if (!best || next.with_proof > best->with_proof) best = std::move(next);
  }
  return std::move(best.value().goals);
}

}  // namespace

ProofChecker::ProofChecker(Pipeline& pipeline, const Options& options)
    : pipeline_(pipeline), solver_name_(options.text("solver")) {
  const auto seconds = options.integer("timeout", 1, 1'000'000).value_or(kDefaultSeconds);
  const auto mebibytes = options.integer("memory", 16, 1 << 24).value_or(kDefaultMebibytes);
  limits_ = {std::chrono::seconds(seconds), static_cast<std::size_t>(mebibytes) << 20U};
}

std::vector<RecheckedItem> ProofChecker::recheck(const std::vector<ProofSubject>& subjects,
                                                 std::string_view proofs,
                                                 const RecheckRequest& request) {
  Solver& chosen = solver(request.solver);
  const ProofFile file(proofs, request.file_name);
  const auto& generator = pipeline_.get<GoalGenerator>();
  std::vector<RecheckedItem> items;
  std::unordered_set<const Item*> seen;
  for (const ProofSubject& subject : subjects) {
    for (const Item* item : with_reached(subject.items, request.with_std)) {
      if (request.cancel != nullptr && *request.cancel) throw Cancelled();
      if (!seen.insert(item).second) continue;
      const ProofFile& source = item->origin == Origin::Core ? shipped_proofs() : file;
      items.push_back({.item = item,
                       .lacks_def = lacks_def(*item),
                       .goals = ground_item(generator, *subject.module, *item, source)});
    }
  }
  std::vector<RecheckedGoal*> grounded;
  for (RecheckedItem& item : items) {
    for (RecheckedGoal& goal : item.goals) {
      if (goal.problem) grounded.push_back(&goal);
    }
  }
  refute_problems(grounded, chosen, limits_, request);
  return items;
}

smt::Query ProofChecker::ground(smt::Query query, const json::value& proof) const {
  return ground_problem(std::move(query), proof);
}

Solver& ProofChecker::solver(const std::optional<std::string>& name) {
  const std::string wanted = name.value_or(solver_name_.value_or(kDefaultSolver));
  if (wanted != kDefaultSolver || std::ranges::count(pipeline_.names(Solver::kRole), wanted) != 0) {
    return pipeline_.get<Solver>(wanted);
  }
  if (!second_opinion_) second_opinion_ = std::make_unique<Pipeline>(kDefaultSolver);
  return second_opinion_->get<Solver>(wanted);
}

const ProofFile& ProofChecker::shipped_proofs() {
  const std::string path = data_path("library/proofs.json");
  if (!shipped_) shipped_.emplace(read_file(path, kMostFileBytes), path);
  return *shipped_;
}

}  // namespace b17::recheck
