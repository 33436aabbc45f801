// A series of claims in one solver, whose scopes follow the series' stack of assumptions.
#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "engine.hpp"
#include "search.hpp"
#include "settings.hpp"

namespace b17::smt_z3 {
namespace {

constexpr int kMaxOverruns = 3;

class Series {
 public:
  explicit Series(const smt::Query& query)
      : query_(query),
        engine_(query.formulas, kMatchingRung),
        never_(Z3_mk_const(engine_.context(), engine_.name("never"),
                           Z3_mk_bool_sort(engine_.context()))) {}

  smt::Answer run() {
    smt::Answer answer{.status = smt::Status::GaveUp};
    int overruns = 0;
    engine_.assume(Z3_mk_not(engine_.context(), never_));
    for (const smt::Expr axiom : query_.assumptions) engine_.assume(engine_.term(axiom));
    for (std::span rest(query_.series); !rest.empty(); rest = rest.subspan(1)) {
      const smt::Step& step = rest.front();
      if (!move_to(step, rest.subspan(1)) || !push(step.budget)) break;
      engine_.deny_tracked(step.claim);
      const smt::Status status = engine_.check(step.budget);
      const std::uint64_t before = std::exchange(answer.units, engine_.units());
      answer.series.push_back({status, answer.units - before,
                               status == smt::Status::Proved && !engine_.proof_used_denial()});
      pop();
      // Goals that run away seldom come alone, and the verifier has cheaper things to try on them.
      if (status == smt::Status::OutOfBudget && ++overruns == kMaxOverruns) break;
    }
    return answer;
  }

 private:
  // A scope is opened only at a height that a later step comes back to.
  bool move_to(const smt::Step& step, std::span<const smt::Step> later) {
    for (; !floors_.empty() && floors_.back() >= step.kept; floors_.pop_back()) pop();
    std::size_t height = step.kept;
    for (const smt::Expr assumption : step.assumptions) {
      const auto back =
          std::ranges::find_if(later, [&](const smt::Step& each) { return each.kept <= height; });
      if (back != later.end() && back->kept == height) {
        if (!push(step.budget)) return false;
        floors_.push_back(height);
      }
      engine_.assume(engine_.term(assumption));
      ++height;
    }
    return true;
  }

  // Z3's push draws every consequence of what is assumed, with its budget switched off. A check
  // that must fail at once draws them first, within one.
  bool push(std::uint64_t budget) {
    const std::uint64_t before = engine_.units();
    if (engine_.check(budget, {never_}) != smt::Status::Proved) return false;
    if (engine_.units() - before >= budget) return false;
    Z3_solver_push(engine_.context(), engine_.solver());
    return true;
  }

  void pop() { Z3_solver_pop(engine_.context(), engine_.solver(), 1); }

  const smt::Query& query_;
  Engine engine_;
  Z3_ast never_;
  std::vector<std::size_t> floors_;  // of the open scopes
};

}  // namespace

smt::Answer search_series(const smt::Query& query) { return Series(query).run(); }

}  // namespace b17::smt_z3
