#include "search.hpp"

#include <z3.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "context.hpp"
#include "settings.hpp"
#include "translation.hpp"

namespace b17::smt_z3 {
namespace {

class Search {
 public:
  Search(const smt::Query& query, std::uint32_t rung, std::uint64_t budget)
      : query_(query),
        rung_(rung),
        budget_(std::min<std::uint64_t>(budget, std::numeric_limits<unsigned>::max())),
        terms_(context_, query.formulas),
        solver_(rung == kMatchingRung ? Z3_mk_simple_solver(context_) : Z3_mk_solver(context_)) {
    Z3_solver_inc_ref(context_, solver_);
  }
  ~Search() { Z3_solver_dec_ref(context_, solver_); }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  smt::Answer run() {
    set_limits();
    if (rung_ == kDefaultsRung) rule_out_timed_tactics();
    for (const smt::Expr assumption : query_.assumptions) assume(terms_[assumption]);
    deny_claim();

    const Z3_lbool satisfiable = Z3_solver_check(context_, solver_);
    smt::Answer answer{.units = units()};
    answer.contradictory = satisfiable == Z3_L_FALSE && !needed_claim();
    answer.status = classify(satisfiable, answer.units);
    if (answer.status != smt::Status::Proved && !query_.watched.empty()) answer.values = values();
    return answer;
  }

 private:
  Z3_symbol name(const char* text) const { return Z3_mk_string_symbol(context_, text); }
  void assume(Z3_ast formula) { Z3_solver_assert(context_, solver_, formula); }

  // On the first rung the denial is tracked, so that the core tells whether a proof used it. The
  // second leaves it plain, as tracking would turn Z3's default preprocessing off.
  void deny_claim() {
    Z3_ast denial = Z3_mk_not(context_, terms_[query_.claim]);
    if (rung_ != kMatchingRung) return assume(denial);
    Z3_ast tracker = Z3_mk_const(context_, name("denied"), Z3_mk_bool_sort(context_));
    Z3_solver_assert_and_track(context_, solver_, denial, tracker);
  }

  bool needed_claim() const {
    return rung_ != kMatchingRung ||
           Z3_ast_vector_size(context_, Z3_solver_get_unsat_core(context_, solver_)) != 0;
  }

  void set_limits() {
    Z3_params limits = Z3_mk_params(context_);
    Z3_params_inc_ref(context_, limits);
    Z3_params_set_uint(context_, limits, name("rlimit"), static_cast<unsigned>(budget_));
    // Z3 would turn an interrupt into `unknown`, which would then be cached.
    Z3_params_set_bool(context_, limits, name("ctrl_c"), false);
    Z3_solver_set_params(context_, solver_, limits);
    Z3_params_dec_ref(context_, limits);
  }

  // Z3 hands pure arithmetic to tactics that take turns by the clock. An axiom on symbols of its
  // own keeps every query on the general path, which counts resources only.
  void rule_out_timed_tactics() {
    Z3_sort sort = Z3_mk_uninterpreted_sort(context_, name("Inert"));
    Z3_func_decl size =
        Z3_mk_func_decl(context_, name("inert"), 1, &sort, Z3_mk_int_sort(context_));
    Z3_ast variable = Z3_mk_const(context_, name("any"), sort);
    Z3_ast term = Z3_mk_app(context_, size, 1, &variable);
    Z3_ast body = Z3_mk_ge(context_, term, Z3_mk_int(context_, 0, Z3_mk_int_sort(context_)));
    Z3_app bound = Z3_to_app(context_, variable);
    Z3_pattern trigger = Z3_mk_pattern(context_, 1, &term);
    assume(Z3_mk_forall_const(context_, 1, 1, &bound, 1, &trigger, body));
  }

  std::uint64_t units() const {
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

  // Z3's reason for `unknown` names whatever it was doing when the budget ran out.
  smt::Status classify(Z3_lbool satisfiable, std::uint64_t spent) const {
    if (satisfiable == Z3_L_FALSE) return smt::Status::Proved;
    if (satisfiable == Z3_L_TRUE) return smt::Status::Model;
    if (spent >= budget_) return smt::Status::OutOfBudget;
    const std::string_view reason = Z3_solver_get_reason_unknown(context_, solver_);
    for (const std::string_view sign : {"memory", "memout", "bad_alloc"}) {
      if (reason.find(sign) != std::string_view::npos) throw Z3Error(Z3_MEMOUT_FAIL, reason.data());
    }
    return smt::Status::GaveUp;
  }

  std::vector<std::optional<Integer>> values() {
    Z3_model model = nullptr;
    try {
      model = Z3_solver_get_model(context_, solver_);
    } catch (const Z3Error& error) {
      if (error.code() == Z3_MEMOUT_FAIL) throw;
      return {};  // Z3 has no other way to say that it holds no candidate
    }
    Z3_model_inc_ref(context_, model);
    std::vector<std::optional<Integer>> found;
    found.reserve(query_.watched.size());
    for (const smt::Expr term : query_.watched) found.push_back(value_in(model, term));
    Z3_model_dec_ref(context_, model);
    return found;
  }

  // The model is not completed, so a term that it leaves free has no value.
  std::optional<Integer> value_in(Z3_model model, smt::Expr term) {
    Z3_ast value = nullptr;
    if (!Z3_model_eval(context_, model, terms_[term], false, &value)) return std::nullopt;
    if (query_.formulas.sort_of(term) == smt::kBool) {
      const Z3_lbool truth = Z3_get_bool_value(context_, value);
      if (truth == Z3_L_UNDEF) return std::nullopt;
      return Integer(truth == Z3_L_TRUE ? 1 : 0);
    }
    if (!Z3_is_numeral_ast(context_, value)) return std::nullopt;
    return Integer::parse(Z3_get_numeral_string(context_, value));
  }

  const smt::Query& query_;
  std::uint32_t rung_;
  std::uint64_t budget_;
  Context context_;
  Translation terms_;
  Z3_solver solver_;
};

}  // namespace

smt::Answer search(const smt::Query& query, std::uint32_t rung, std::uint64_t budget) {
  return Search(query, rung, budget).run();
}

}  // namespace b17::smt_z3
