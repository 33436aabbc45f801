#include "solving/strategies.hpp"

#include <algorithm>
#include <unordered_set>

namespace b17::verifier {
namespace {

std::unordered_set<smt::FunctionId> functions_in(const smt::Formulas& formulas, smt::Expr root) {
  std::unordered_set<smt::FunctionId> functions;
  std::unordered_set<smt::Expr> seen{root};
  for (smt::Exprs pending{root}; !pending.empty();) {
    const smt::Expr next = pending.back();
    pending.pop_back();
    if (formulas.op(next) == smt::Op::Apply) {
      functions.insert(static_cast<smt::FunctionId>(formulas.node(next).first));
    }
    for (const smt::Expr operand : formulas.operands(next)) {
      if (seen.insert(operand).second) pending.push_back(operand);
    }
  }
  return functions;
}

}  // namespace

bool suits(Strategy strategy, const Item& item) {
  return strategy != Strategy::Algebraic || item.declaration.tree().subset() == Subset::Two;
}

smt::Query query_under(Strategy strategy, const GoalSet& goals, QueryRequest request) {
  if (strategy != Strategy::Algebraic) return make_query(goals, request);
  const std::unordered_set<smt::FunctionId> named = functions_in(goals.formulas, request.claim);
  const auto is_named = [&](smt::FunctionId function) { return named.contains(function); };
  const auto defines = [](const Axiom& axiom) {
    return axiom.name.starts_with("the definition of ");
  };
  request.keep_axiom = [&](const Axiom& axiom) {
    return !defines(axiom) || std::ranges::all_of(axiom.needs, is_named);
  };
  const bool is_about_lengths =
      goals.formulas.node(request.claim).ground &&
      std::ranges::none_of(goals.sequences, is_named, &SequenceSort::element) &&
      std::ranges::none_of(goals.axioms, [&](const Axiom& axiom) {
        return goals.bases[axiom.basis].item != nullptr &&
               std::ranges::any_of(axiom.needs, is_named);
      });
  if (is_about_lengths && !request.keep_fact) {
    request.keep_fact = [&](const Fact& fact) { return goals.formulas.node(fact.formula).ground; };
  }
  return make_query(goals, request);
}

}  // namespace b17::verifier
