#include "search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/nonlinear.hpp"
#include "b17/support/log.hpp"
#include "enumeration.hpp"
#include "products.hpp"

namespace b17::find_proofs {
namespace {

using smt::Status;

// The judge must manage on this share of its budget, so that it also does under another seed.
constexpr std::uint64_t kMarginDivisor = 4;
// Each problem that the judge fails at takes about a second.
constexpr std::size_t kMostRejections = 6;
constexpr std::size_t kFewAssumptions = 30;
// What a long path may cost on top of a small budget.
constexpr std::uint64_t kUnitsPerAssumption = 200;
constexpr std::uint32_t kSeeds = 4;

enum class Instances : std::uint8_t { None, FromSolver, Enumerated };

struct Try {
  Strategy strategy = Strategy::Plain;
  smt::Attempt attempt;
  Instances instances = Instances::FromSolver;
  bool is_quick = true;
};

// The verifier's ladder, after a try with no instance and before a few more seeds. Where the plain
// goal has products, a proof that takes them as a function with laws comes first: its problem is
// linear, so every solver refutes it quickly, and always by the same core.
std::vector<Try> plan_tries(const std::vector<Rung>& rungs, bool is_nonlinear) {
  const Rung& first = rungs.at(0);
  const std::uint32_t second = rungs.size() > 1 ? 1 : 0;
  const std::uint64_t quick = first.quick_budget != 0 ? first.quick_budget : first.budget;
  const std::uint64_t glance = quick / 3 + 1;
  std::vector<Try> tries;
  if (is_nonlinear) {
    tries = {{Strategy::Shallow, {.budget = glance}, Instances::None},
             {Strategy::Shallow, {.rung = second, .budget = glance}}};
  }
  tries.push_back({Strategy::Plain, {.budget = glance}, Instances::None});
  const auto add_round = [&](std::uint64_t budget, std::uint32_t seed, bool is_quick) {
    const auto add = [&](Strategy strategy, std::uint32_t rung) {
      tries.push_back({strategy, {rung, seed, budget}, Instances::FromSolver, is_quick});
    };
    add(Strategy::Plain, 0);
    add(Strategy::Shallow, second);
    add(Strategy::Algebraic, second);
    if (first.bit_vector_budget != 0 && seed == 0) {
      const std::uint64_t for_bits = first.bit_vector_budget / (is_quick ? 10 : 1);
      tries.push_back({Strategy::BitVectors, {.budget = for_bits}, Instances::None, is_quick});
    }
    add(Strategy::Deep, second);
    add(Strategy::Unbounded, 0);
    add(Strategy::Plain, second);
  };
  add_round(quick, 0, true);
  add_round(first.budget, 0, false);
  const auto last = static_cast<std::uint32_t>(rungs.size() - 1);
  tries.push_back({Strategy::Plain, {.rung = last}, Instances::FromSolver, false});
  tries.push_back({Strategy::Plain, {}, Instances::Enumerated, false});
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) add_round(2 * quick, seed, true);
  return tries;
}

// Any solver refutes a small problem that neither multiplies nor divides.
bool is_surely_easy(const smt::Query& problem) {
  const smt::Formulas& formulas = problem.formulas;
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    if (is_one_of(formulas.op(static_cast<smt::Expr>(id)), smt::Op::Div, smt::Op::Mod))
      return false;
  }
  return problem.assumptions.size() <= kFewAssumptions && !formulas.has_bit_vectors() &&
         !smt::is_nonlinear(formulas);
}

class Search {
 public:
  Search(const SearchStages& stages, ItemQueries& queries, std::size_t goal)
      : stages_(stages), queries_(queries), goal_(goal) {}

  std::optional<Proof> run() {
    const bool is_nonlinear = smt::is_nonlinear(under(Strategy::Plain)->original().formulas);
    for (const Try& next : plan_tries(stages_.source.rungs(), is_nonlinear)) {
      if (rejected_.size() >= kMostRejections) break;
      if (second_best_ && !next.is_quick) continue;
      const Skolemisation* skolemised = under(next.strategy);
      if (skolemised == nullptr) continue;
      log_ = fmt::format("proof of {}: {} on rung {}, seed {}:", queries_.goals()[goal_].site.id,
                         name_of(next.strategy), next.attempt.rung, next.attempt.seed);
      std::optional<Proof> proof;
      try {
        proof = attempt(next, *skolemised);
      } catch (const UsageError& refusal) {
        log_ += fmt::format(" {}", refusal.what());
      }
      log_debug(log_);
      if (proof) return proof;
    }
    return std::move(second_best_);
  }

 private:
  struct Prepared {
    std::optional<smt::Query> query;
    std::optional<Skolemisation> skolemised;
  };

  // Null if the strategy does not apply.
  const Skolemisation* under(Strategy strategy) {
    const auto [entry, is_new] = prepared_.try_emplace(strategy);
    Prepared& prepared = entry->second;
    if (is_new) prepared.query = queries_.query(goal_, strategy);
    if (is_new && prepared.query) prepared.skolemised.emplace(*prepared.query);
    return prepared.skolemised ? &*prepared.skolemised : nullptr;
  }

  std::optional<Proof> attempt(const Try& next, const Skolemisation& skolemised) {
    const bool is_proved = next.instances == Instances::FromSolver;
    Instantiation found = next.instances == Instances::Enumerated
                              ? enumerate_instances(skolemised)
                              : Instantiation{.formulas = skolemised.query().formulas};
    if (is_proved) {
      found = stages_.source.instances(skolemised.query(), next.attempt);
      log_ += fmt::format(" {} with {} instances;", smt::status_name(found.status),
                          found.instances.size());
      if (found.status != Status::Proved) return std::nullopt;
    }
    for (const bool pad : {false, true}) {
      Proof whole = assemble_proof(skolemised, found, pad);
      whole.strategy = next.strategy;
      const smt::Query problem = ground(whole);
      const bool has_bits = problem.formulas.has_bit_vectors();
      smt::Attempt for_core = is_proved ? smt::Attempt() : next.attempt;
      if (for_core.budget != 0) for_core.budget += kUnitsPerAssumption * problem.assumptions.size();
      const UnsatCore core = stages_.source.core(problem, for_core, !has_bits);
      log_ += fmt::format(" core {} with {} of {};", smt::status_name(core.status),
                          core.assumptions.size(), problem.assumptions.size());
      if (core.status == Status::Model && is_proved) continue;
      if (core.status == Status::Proved) {
        Proof small = whole.restricted_to(core.assumptions);
        if (add_products(small) && will_check(small, true)) return small;
        small.products.clear();
        if (will_check(small, true)) return small;
      } else if (core.status != Status::Model && (is_proved || has_bits)) {
        // What one solver can't do, another may.
        if (will_check(whole, is_proved)) return whole;
      }
      break;
    }
    return std::nullopt;
  }

  // Gives a proof with products the few facts about signs that leave only linear reasoning to do.
  bool add_products(Proof& proof) {
    const smt::Query bare = ground(proof);
    if (!smt::is_nonlinear(bare.formulas) || !multiplied_.insert(smt::encode(bare)).second) {
      return false;
    }
    const json::array candidates = proof.products = candidate_products(bare);
    UnsatCore core;
    try {
      core = stages_.source.core(linearised(ground(proof)), {}, true);
    } catch (const UsageError& refusal) {
      log_ += fmt::format(" {};", refusal.what());
    }
    proof.products.clear();
    for (const std::size_t position : core.assumptions) {
      if (position < bare.assumptions.size()) continue;
      proof.products.push_back(candidates.at(position - bare.assumptions.size()));
    }
    log_ += fmt::format(" {} with {} of {} products;", smt::status_name(core.status),
                        proof.products.size(), candidates.size());
    return core.status == Status::Proved;
  }

  smt::Query ground(const Proof& proof) {
    return stages_.rechecker.ground(under(proof.strategy)->original(), proof.to_json());
  }

  bool will_check(const Proof& proof, bool is_known_to_hold) {
    const smt::Query problem = ground(proof);
    const bool has_bits = problem.formulas.has_bit_vectors();
    if (is_known_to_hold && is_surely_easy(problem)) return true;
    if (is_known_to_hold && !second_best_) second_best_ = proof;
    const Rung rung = stages_.judge.rungs().at(0);
    const std::uint64_t budget = (has_bits ? rung.bit_vector_budget : rung.budget) / kMarginDivisor;
    if (budget == 0 || !rejected_.insert(smt::encode(problem)).second) return false;
    const smt::Answer answer = stages_.judge.solve(problem, {.budget = budget});
    log_ += fmt::format(" judge {} in {} units;", smt::status_name(answer.status), answer.units);
    return answer.status == Status::Proved;
  }

  const SearchStages& stages_;
  ItemQueries& queries_;
  std::size_t goal_;
  std::map<Strategy, Prepared> prepared_;
  std::set<std::string> multiplied_;  // the problems for which products have been sought
  std::set<std::string> rejected_;    // the problems that the judge has been asked
  // The first that holds. It may yet check on the judge's whole budget, or with another solver.
  std::optional<Proof> second_best_;
  std::string log_;
};

}  // namespace

std::optional<Proof> search_proof(const SearchStages& stages, ItemQueries& queries,
                                  std::size_t goal) {
  return Search(stages, queries, goal).run();
}

}  // namespace b17::find_proofs
