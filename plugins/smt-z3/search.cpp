#include "search.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine.hpp"
#include "settings.hpp"

namespace b17::smt_z3 {
namespace {

// Z3 hands pure arithmetic to tactics that take turns by the clock. An axiom on symbols of its own
// keeps every query on the general path, which counts resources only.
void rule_out_timed_tactics(Engine& engine) {
  Z3_context context = engine.context();
  Z3_sort sort = Z3_mk_uninterpreted_sort(context, engine.name("Inert"));
  Z3_func_decl size =
      Z3_mk_func_decl(context, engine.name("inert"), 1, &sort, Z3_mk_int_sort(context));
  Z3_ast variable = Z3_mk_const(context, engine.name("any"), sort);
  Z3_ast term = Z3_mk_app(context, size, 1, &variable);
  Z3_ast body = Z3_mk_ge(context, term, Z3_mk_int(context, 0, Z3_mk_int_sort(context)));
  Z3_app bound = Z3_to_app(context, variable);
  Z3_pattern trigger = Z3_mk_pattern(context, 1, &term);
  engine.assume(Z3_mk_forall_const(context, 1, 1, &bound, 1, &trigger, body));
}

// The model is not completed, so a term that it leaves free has no value.
std::optional<Integer> value_in(Z3_context context, Z3_model model, Z3_ast term, bool is_bool) {
  Z3_ast value = nullptr;
  // The bits that a model leaves free may as well be 0.
  const bool is_bits = Z3_get_sort_kind(context, Z3_get_sort(context, term)) == Z3_BV_SORT;
  if (is_bits) term = Z3_mk_bv2int(context, term, /*is_signed=*/true);
  if (!Z3_model_eval(context, model, term, is_bits, &value)) return std::nullopt;
  if (is_bool) {
    const Z3_lbool truth = Z3_get_bool_value(context, value);
    if (truth == Z3_L_UNDEF) return std::nullopt;
    return Integer(truth == Z3_L_TRUE ? 1 : 0);
  }
  if (!Z3_is_numeral_ast(context, value)) return std::nullopt;
  return Integer::parse(Z3_get_numeral_string(context, value));
}

std::vector<std::optional<Integer>> watched_values(Engine& engine, const smt::Query& query) {
  Z3_context context = engine.context();
  Z3_model model = nullptr;
  try {
    model = Z3_solver_get_model(context, engine.solver());
  } catch (const Z3Error& error) {
    if (error.code() == Z3_MEMOUT_FAIL) throw;
    return {};  // Z3 has no other way to say that it holds no candidate
  }
  Z3_model_inc_ref(context, model);
  std::vector<std::optional<Integer>> found;
  found.reserve(query.watched.size());
  for (const smt::Expr term : query.watched) {
    found.push_back(
        value_in(context, model, engine.term(term), query.formulas.sort_of(term) == smt::kBool));
  }
  Z3_model_dec_ref(context, model);
  return found;
}

}  // namespace

smt::Answer search(const smt::Query& query, std::uint32_t rung, std::uint64_t budget) {
  Engine engine(query.formulas, rung);
  // Tracking the denial would turn the higher rungs' preprocessing off.
  const bool blasts = query.formulas.has_bit_vectors();
  const bool tracks = rung == kMatchingRung && !blasts;
  if (!tracks && !blasts) rule_out_timed_tactics(engine);
  const auto lambdas =
      rung == kDefaultsRung ? array_definitions(query) : std::vector<ArrayDefinition>{};
  for (const ArrayDefinition& lambda : lambdas) engine.define(lambda);
  for (const smt::Expr assumption : query.assumptions) {
    if (std::ranges::count(lambdas, assumption, &ArrayDefinition::axiom) != 0) continue;
    engine.assume(engine.term(assumption));
  }
  if (tracks) {
    engine.deny_tracked(query.claim);
  } else {
    engine.assume(Z3_mk_not(engine.context(), engine.term(query.claim)));
  }

  smt::Answer answer{.status = engine.check(budget), .units = engine.units()};
  const bool proved = answer.status == smt::Status::Proved;
  answer.contradictory = proved && tracks && !engine.proof_used_denial();
  if (!proved && !query.watched.empty()) answer.values = watched_values(engine, query);
  return answer;
}

}  // namespace b17::smt_z3
