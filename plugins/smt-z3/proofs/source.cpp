#include "proofs/source.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <unordered_map>

#include "engine.hpp"
#include "heap.hpp"
#include "proofs/proof_reader.hpp"
#include "solver.hpp"

namespace b17::smt_z3 {
namespace {

// Doing without a member is worth a little work, and only in a core that is small already.
constexpr std::uint64_t kShrinkBudget = 10'000;
constexpr std::size_t kLargestToShrink = 100;

bool has_parameter(const char* name) {
  Z3_string value = nullptr;
  Z3_toggle_warning_messages(false);
  return Z3_global_param_get(name, &value);
}

// Each assumption holds only while a constant of its own is assumed.
class CoreSearch {
 public:
  CoreSearch(const smt::Query& query, std::uint32_t rung)
      : engine_(query.formulas, rung, Purpose::Proof) {
    Z3_context context = engine_.context();
    for (const smt::Expr assumption : query.assumptions) {
      Z3_ast guard = Z3_mk_fresh_const(context, "used", Z3_mk_bool_sort(context));
      positions_.emplace(guard, static_cast<std::uint32_t>(guards_.size()));
      guards_.push_back(guard);
      engine_.assume(Z3_mk_implies(context, guard, engine_.term(assumption)));
    }
    engine_.assume(Z3_mk_not(context, engine_.term(query.claim)));
  }

  UnsatCore among(const std::vector<std::uint32_t>& members, std::uint64_t budget) {
    std::vector<Z3_ast> assumed;
    assumed.reserve(members.size());
    for (const std::uint32_t member : members) assumed.push_back(guards_[member]);
    UnsatCore core{engine_.check(budget, assumed)};
    if (core.status != smt::Status::Proved || members.empty()) return core;
    Z3_context context = engine_.context();
    Z3_ast_vector used = Z3_solver_get_unsat_core(context, engine_.solver());
    Z3_ast_vector_inc_ref(context, used);
    bool is_readable = true;
    for (unsigned at = 0; at < Z3_ast_vector_size(context, used); ++at) {
      const auto guard = positions_.find(Z3_ast_vector_get(context, used, at));
      is_readable &= guard != positions_.end();
      if (is_readable) core.assumptions.push_back(guard->second);
    }
    Z3_ast_vector_dec_ref(context, used);
    // A chain of tactics may name formulas of its own.
    if (!is_readable) core.assumptions = members;
    std::ranges::sort(core.assumptions);
    return core;
  }

  void shrink(UnsatCore& core) {
    for (const std::uint32_t member : std::vector(core.assumptions)) {
      std::vector<std::uint32_t> others = core.assumptions;
      if (std::erase(others, member) == 0) continue;
      UnsatCore smaller = among(others, kShrinkBudget);
      if (smaller.status == smt::Status::OutOfBudget) return;
      if (smaller.status == smt::Status::Proved) core = std::move(smaller);
    }
  }

 private:
  Engine engine_;
  std::vector<Z3_ast> guards_;
  std::unordered_map<Z3_ast, std::uint32_t> positions_;
};

}  // namespace

std::vector<Rung> Z3Proofs::rungs() const { return Z3Solver(settings_).rungs(); }

std::uint64_t Z3Proofs::prepare(const smt::Query& query, const smt::Attempt& attempt,
                                const Parameters& more) const {
  const std::uint64_t budget =
      attempt.budget != 0 ? attempt.budget : rungs().at(attempt.rung).budget;
  Settings settings = settings_;
  settings.parameters.insert(settings.parameters.end(), more.begin(), more.end());
  settings.parameters.emplace_back("smt.candidate_models", "false");
  prepare_heap();
  // The seed goes to `smt` alone. Once three modules' parameters have been set and reset, Z3 5.1
  // has overwritten the name of `rewriter`, and no longer knows it.
  settings.parameters.emplace_back("smt.random_seed", std::to_string(attempt.seed));
  configure(settings, {.rung = attempt.rung}, budget, traits_of(query.formulas));
  Z3_toggle_warning_messages(false);
  return budget;
}

Instantiation Z3Proofs::instances(const smt::Query& query, const smt::Attempt& attempt) {
  // Left to configure itself, Z3 turns quantifiers into macros or eliminates them.
  Parameters parameters{{"proof", "true"}, {"auto_config", "false"}};
  // Z3 would otherwise solve `x != t or ...` for x, and leave no trace of the instance at t.
  if (has_parameter("rewriter.enable_der")) parameters.emplace_back("rewriter.enable_der", "false");
  const std::uint64_t budget = prepare(query, attempt, parameters);
  try {
    Engine engine(query.formulas, attempt.rung, Purpose::Proof);
    for (const smt::Expr assumption : query.assumptions) engine.assume(engine.term(assumption));
    engine.assume(Z3_mk_not(engine.context(), engine.term(query.claim)));
    const smt::Status status = engine.check(budget);
    if (status != smt::Status::Proved) return {.status = status};
    return read_proof(engine, query.formulas);
  } catch (const Z3Error&) {
    return {};
  }
}

UnsatCore Z3Proofs::core(const smt::Query& query, const smt::Attempt& attempt, bool shrink) {
  const std::uint64_t budget =
      prepare(query, attempt, {{"unsat_core", "true"}, {"model", "false"}});
  try {
    CoreSearch search(query, attempt.rung);
    std::vector<std::uint32_t> all(query.assumptions.size());
    std::iota(all.begin(), all.end(), 0);
    UnsatCore core = search.among(all, budget);
    if (shrink && core.assumptions.size() <= kLargestToShrink) search.shrink(core);
    return core;
  } catch (const Z3Error&) {
    return {};
  }
}

}  // namespace b17::smt_z3
