#include "search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/nonlinear.hpp"
#include "b17/support/log.hpp"

namespace b17::find_proofs {
namespace {

using smt::Status;

// The judge must manage on this share of its budget, so that it also does under another seed.
constexpr std::uint64_t kMarginDivisor = 4;
constexpr std::uint32_t kSeeds = 4;
// A linear problem with no more assumptions than this is safe with any solver.
constexpr std::size_t kFewAssumptions = 40;

struct Try {
  Strategy strategy = Strategy::Plain;
  smt::Attempt attempt;
  bool needs_instances = true;
};

// The verifier's ladder, after a try with no instance and before a few more seeds. Where the plain
// goal has products, a proof that takes them as a function with laws comes first: its problem is
// linear, so every solver refutes it quickly, and always by the same core.
std::vector<Try> plan_tries(const std::vector<Rung>& rungs, bool is_nonlinear) {
  const Rung& first = rungs.at(0);
  const std::uint32_t second = rungs.size() > 1 ? 1 : 0;
  const std::uint64_t quick = first.quick_budget != 0 ? first.quick_budget : first.budget;
  std::vector<Try> tries;
  if (is_nonlinear) {
    tries = {{Strategy::Shallow, {.budget = quick / 3}, false},
             {Strategy::Shallow, {.rung = second, .budget = quick / 3}}};
  }
  tries.push_back({Strategy::Plain, {.budget = quick / 3}, false});
  const auto add_strategies = [&](std::uint64_t budget, std::uint32_t seed) {
    tries.push_back({Strategy::Plain, {0, seed, budget}});
    tries.push_back({Strategy::Shallow, {second, seed, budget}});
    tries.push_back({Strategy::Algebraic, {second, seed, budget}});
    if (first.bit_vector_budget != 0 && seed == 0) {
      const std::uint64_t for_bits = first.bit_vector_budget / (budget == quick ? 10 : 1);
      tries.push_back({Strategy::BitVectors, {.budget = for_bits}, false});
    }
    tries.push_back({Strategy::Deep, {second, seed, budget}});
    tries.push_back({Strategy::Unbounded, {0, seed, budget}});
    tries.push_back({Strategy::Plain, {second, seed, budget}});
  };
  add_strategies(quick, 0);
  add_strategies(first.budget, 0);
  const auto last = static_cast<std::uint32_t>(rungs.size() - 1);
  tries.push_back({Strategy::Plain, {.rung = last}});
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) add_strategies(2 * quick, seed);
  return tries;
}

class Search {
 public:
  Search(const SearchStages& stages, ItemQueries& queries, std::size_t goal)
      : stages_(stages), queries_(queries), goal_(goal) {}

  std::optional<Proof> run() {
    const bool is_nonlinear = smt::is_nonlinear(under(Strategy::Plain)->original().formulas);
    for (const Try& next : plan_tries(stages_.source.rungs(), is_nonlinear)) {
      const Skolemisation* skolemised = under(next.strategy);
      if (skolemised == nullptr) continue;
      std::string outcome;
      std::optional<Proof> proof;
      try {
        proof = attempt(next, *skolemised, outcome);
      } catch (const UsageError& refusal) {
        outcome += refusal.what();
      }
      log_debug(fmt::format("proof of {}: strategy {}, rung {}, seed {}, budget {}:{}",
                            queries_.goals()[goal_].site.id, static_cast<int>(next.strategy),
                            next.attempt.rung, next.attempt.seed, next.attempt.budget, outcome));
      if (proof) return proof;
    }
    return std::move(narrow_);
  }

 private:
  struct Prepared {
    std::optional<smt::Query> query;
    std::optional<Skolemisation> skolemised;
  };

  const Skolemisation* under(Strategy strategy) {
    const auto [entry, is_new] = prepared_.try_emplace(strategy);
    Prepared& prepared = entry->second;
    if (is_new) prepared.query = queries_.query(goal_, strategy);
    if (is_new && prepared.query) prepared.skolemised.emplace(*prepared.query);
    return prepared.skolemised ? &*prepared.skolemised : nullptr;
  }

  std::optional<Proof> attempt(const Try& next, const Skolemisation& skolemised, std::string& log) {
    Instantiation found{.formulas = skolemised.query().formulas};
    smt::Attempt for_core = next.attempt;
    if (next.needs_instances) {
      found = stages_.source.instances(skolemised.query(), next.attempt);
      log +=
          fmt::format(" {}, {} instances;", smt::status_name(found.status), found.instances.size());
      if (found.status != Status::Proved) return std::nullopt;
      for_core = {};
    }
    for (const bool pad : {false, true}) {
      Proof proof = assemble_proof(skolemised, found, pad);
      proof.strategy = next.strategy;
      const smt::Query problem = ground(proof);
      const bool has_bits = problem.formulas.has_bit_vectors();
      const UnsatCore core = stages_.source.core(problem, for_core, !has_bits);
      log += fmt::format(" core {}, {} of {};", smt::status_name(core.status),
                         core.assumptions.size(), problem.assumptions.size());
      if (core.status == Status::Proved) {
        Proof small = proof.restricted_to(core.assumptions);
        if (will_check(small, log)) return small;
      }
      // What the core leaves out may have been a help, and what one solver can't do another may.
      const bool may_hold = next.needs_instances ? core.status != Status::Model
                                                 : has_bits && core.status != Status::Model;
      if (may_hold && will_check(proof, log)) return proof;
      if (!next.needs_instances || core.status != Status::Model) break;
    }
    return std::nullopt;
  }

  smt::Query ground(const Proof& proof) {
    return stages_.rechecker.ground(under(proof.strategy)->original(), proof.to_json());
  }

  // A proof that checks with little to spare is kept in case no better one turns up.
  bool will_check(const Proof& proof, std::string& log) {
    const smt::Query problem = ground(proof);
    const bool has_bits = problem.formulas.has_bit_vectors();
    if (!has_bits && !smt::is_nonlinear(problem.formulas) &&
        problem.assumptions.size() <= kFewAssumptions) {
      return true;
    }
    const std::vector<Rung> rungs = stages_.judge.rungs();
    const std::uint64_t budget = has_bits ? rungs.at(0).bit_vector_budget : rungs.at(0).budget;
    if (budget == 0) return false;
    const smt::Answer answer = stages_.judge.solve(problem, {.budget = budget});
    log += fmt::format(" judge {}, {} units;", smt::status_name(answer.status), answer.units);
    if (answer.status != Status::Proved) return false;
    if (answer.units <= budget / kMarginDivisor || has_bits) return true;
    if (!narrow_) narrow_ = proof;
    return false;
  }

  const SearchStages& stages_;
  ItemQueries& queries_;
  std::size_t goal_;
  std::map<Strategy, Prepared> prepared_;
  std::optional<Proof> narrow_;
};

}  // namespace

std::optional<Proof> search_proof(const SearchStages& stages, ItemQueries& queries,
                                  std::size_t goal) {
  return Search(stages, queries, goal).run();
}

}  // namespace b17::find_proofs
