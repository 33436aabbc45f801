#include "engine.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "settings.hpp"

namespace b17::smt_z3 {
namespace {

Z3_solver solver_from(Z3_context context, std::initializer_list<const char*> tactics) {
  const auto keep = [&](Z3_tactic tactic) {
    Z3_tactic_inc_ref(context, tactic);
    return tactic;
  };
  std::vector<Z3_tactic> steps;
  for (const char* name : tactics) {
    steps.push_back(keep(Z3_mk_tactic(context, name)));
  }
  Z3_tactic all = steps.front();
  for (std::size_t next = 1, count = steps.size(); next < count; ++next) {
    all = steps.emplace_back(keep(Z3_tactic_and_then(context, all, steps[next])));
  }
  Z3_solver solver = Z3_mk_solver_from_tactic(context, all);
  for (Z3_tactic step : steps) Z3_tactic_dec_ref(context, step);
  return solver;
}

Z3_solver solver_for(Z3_context context, const smt::Formulas& formulas, std::uint32_t rung,
                     Purpose purpose) {
  // Z3's own tactic for bit-vectors chooses its steps by how much memory is in use.
  if (formulas.has_bit_vectors()) {
    return solver_from(context, {"simplify", "propagate-values", "solve-eqs", "simplify",
                                 "propagate-values", "solve-eqs", "simplify", "bit-blast", "sat"});
  }
  if (rung == kMatchingRung) return Z3_mk_simple_solver(context);
  if (purpose == Purpose::Answer) return Z3_mk_solver(context);
  // That one puts new constants for terms that nothing constrains, and no proof could name them.
  return solver_from(context, {"simplify", "propagate-values", "solve-eqs", "simplify", "smt"});
}

}  // namespace

Engine::Engine(const smt::Formulas& formulas, std::uint32_t rung, Purpose purpose)
    : terms_(context_, formulas), solver_(solver_for(context_, formulas, rung, purpose)) {
  Z3_solver_inc_ref(context_, solver_);
}

void Engine::deny_tracked(smt::Expr claim) {
  Z3_ast tracker = Z3_mk_const(context_, name("denied"), Z3_mk_bool_sort(context_));
  Z3_solver_assert_and_track(context_, solver_, Z3_mk_not(context_, term(claim)), tracker);
}

bool Engine::proof_used_denial() const {
  return Z3_ast_vector_size(context_, Z3_solver_get_unsat_core(context_, solver_)) != 0;
}

void Engine::set_limits(unsigned budget) {
  Z3_params limits = Z3_mk_params(context_);
  Z3_params_inc_ref(context_, limits);
  Z3_params_set_uint(context_, limits, name("rlimit"), budget);
  // Z3 would turn an interrupt into `unknown`, which would then be cached.
  Z3_params_set_bool(context_, limits, name("ctrl_c"), false);
  Z3_solver_set_params(context_, solver_, limits);
  Z3_params_dec_ref(context_, limits);
  budget_ = budget;
}

smt::Status Engine::check(std::uint64_t budget, const std::vector<Z3_ast>& also) {
  const auto limit =
      static_cast<unsigned>(std::min<std::uint64_t>(budget, std::numeric_limits<unsigned>::max()));
  if (budget_ != limit) set_limits(limit);
  const std::uint64_t before = units();
  const Z3_lbool satisfiable =
      also.empty() ? Z3_solver_check(context_, solver_)
                   : Z3_solver_check_assumptions(context_, solver_,
                                                 static_cast<unsigned>(also.size()), also.data());
  if (satisfiable == Z3_L_FALSE) return smt::Status::Proved;
  if (satisfiable == Z3_L_TRUE) return smt::Status::Model;
  // Z3's reason for `unknown` names whatever it was doing when the budget ran out.
  if (units() - before >= limit) return smt::Status::OutOfBudget;
  const std::string reason = Z3_solver_get_reason_unknown(context_, solver_);
  for (const std::string_view sign : {"memory", "memout", "bad_alloc"}) {
    if (reason.find(sign) != std::string_view::npos) throw Z3Error(Z3_MEMOUT_FAIL, reason.c_str());
  }
  return smt::Status::GaveUp;
}

std::uint64_t Engine::units() const {
  // The context keeps its latest object alive, which is long enough.
  Z3_stats statistics = Z3_solver_get_statistics(context_, solver_);
  for (unsigned at = Z3_stats_size(context_, statistics); at-- > 0;) {
    if (Z3_stats_get_key(context_, statistics, at) != std::string_view("rlimit count")) continue;
    return Z3_stats_is_uint(context_, statistics, at)
               ? Z3_stats_get_uint_value(context_, statistics, at)
               : static_cast<std::uint64_t>(Z3_stats_get_double_value(context_, statistics, at));
  }
  return 0;
}

}  // namespace b17::smt_z3
