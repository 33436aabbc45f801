#include "proofs/proof_reader.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "proofs/term_reader.hpp"

namespace b17::smt_z3 {
namespace {

class ProofReader {
 public:
  ProofReader(Engine& engine, const smt::Formulas& formulas)
      : context_(engine.context()),
        found_{.status = smt::Status::Proved, .formulas = formulas},
        terms_(engine, found_) {
    for (std::size_t id = 0; id < formulas.size(); ++id) {
      const auto expr = static_cast<smt::Expr>(id);
      if (formulas.op(expr) != smt::Op::Forall && formulas.op(expr) != smt::Op::Exists) continue;
      std::size_t position = 0;
      for (const smt::Expr variable : formulas.quantifier(expr).variables) {
        binders_[fmt::format("b{}", formulas.node(variable).first)] = {expr, position++};
      }
    }
  }

  Instantiation read(Z3_ast proof) && {
    std::unordered_set<Z3_ast> seen{proof};
    for (std::vector<Z3_ast> pending{proof}; !pending.empty();) {
      Z3_ast next = pending.back();
      pending.pop_back();
      if (Z3_get_ast_kind(context_, next) != Z3_APP_AST) continue;
      Z3_app step = Z3_to_app(context_, next);
      if (Z3_get_decl_kind(context_, Z3_get_app_decl(context_, step)) == Z3_OP_PR_QUANT_INST) {
        read_instance(step);
      }
      // The last argument is the step's conclusion, and the others its premises.
      for (unsigned at = 1; at < Z3_get_app_num_args(context_, step); ++at) {
        Z3_ast premise = Z3_get_app_arg(context_, step, at - 1);
        if (seen.insert(premise).second) pending.push_back(premise);
      }
    }
    return std::move(found_);
  }

 private:
  // The conclusion is `(or (not QUANTIFIER) INSTANCE)`. Z3 may have merged nested quantifiers or
  // dropped variables, but those that are left keep their names.
  void read_instance(Z3_app step) {
    Z3_ast quantifier = Z3_app_to_ast(context_, step);
    while (Z3_get_ast_kind(context_, quantifier) == Z3_APP_AST) {
      quantifier = Z3_get_app_arg(context_, Z3_to_app(context_, quantifier), 0);
    }
    Z3_func_decl rule = Z3_get_app_decl(context_, step);
    std::map<smt::Expr, std::vector<std::optional<smt::Expr>>> instances;
    for (unsigned at = 0; at < Z3_get_quantifier_num_bound(context_, quantifier); ++at) {
      Z3_symbol name = Z3_get_quantifier_bound_name(context_, quantifier, at);
      const auto binder = binders_.find(Z3_get_symbol_string(context_, name));
      if (binder == binders_.end()) continue;
      const auto [ours, position] = binder->second;
      instances[ours].resize(found_.formulas.node(ours).first);
      instances[ours][position] = terms_.read(Z3_get_decl_ast_parameter(context_, rule, at));
    }
    for (auto& [ours, terms] : instances) found_.instances.push_back({ours, std::move(terms)});
  }

  Z3_context context_;
  Instantiation found_;
  TermReader terms_;
  std::unordered_map<std::string, std::pair<smt::Expr, std::size_t>> binders_;  // by Z3's name
};

}  // namespace

Instantiation read_proof(Engine& engine, const smt::Formulas& formulas) {
  ProofReader reader(engine, formulas);
  return std::move(reader).read(Z3_solver_get_proof(engine.context(), engine.solver()));
}

}  // namespace b17::smt_z3
