#include "solving/strategies.hpp"

#include <algorithm>
#include <unordered_set>

namespace b17::verifier {
namespace {

// What a claim is made of.
struct Vocabulary {
  Vocabulary(const smt::Formulas& formulas, smt::Expr claim) {
    std::unordered_set<smt::Expr> seen{claim};
    for (smt::Exprs pending{claim}; !pending.empty();) {
      const smt::Expr next = pending.back();
      pending.pop_back();
      const smt::Node& node = formulas.node(next);
      if (node.op == smt::Op::Apply) functions.insert(static_cast<smt::FunctionId>(node.first));
      ++parts;
      divides |= is_one_of(node.op, smt::Op::Div, smt::Op::Mod);
      for (const smt::Expr operand : formulas.operands(next)) {
        if (seen.insert(operand).second) pending.push_back(operand);
      }
    }
  }

  std::unordered_set<smt::FunctionId> functions;
  bool divides = false;  // by a literal
  std::uint64_t parts = 0;
};

}  // namespace

bool suits(Strategy strategy, const Item& item) {
  return strategy != Strategy::Algebraic || item.declaration.tree().subset() == Subset::Two;
}

// The count's first value is the one definition that comes from the item's own declaration.
bool knows_steps(const GoalSet& goals, const Goal& goal) {
  for (FactId id = goals.item->counts_steps ? goal.facts : kNoFact; id != kNoFact;) {
    const Fact& fact = goals.facts[smt::index(id)];
    if (fact.source == Fact::Source::Definition && fact.node == goals.item->declaration)
      return true;
    id = fact.previous;
  }
  return false;
}

std::uint64_t reading_allowance(const GoalSet& goals, const Goal& goal, std::uint32_t rung) {
  // A higher rung simplifies the query several times over.
  constexpr std::uint64_t kUnitsPerPart = 50;
  constexpr std::uint64_t kUnitsPerSimplifiedPart = 200;
  if (!knows_steps(goals, goal)) return 0;
  return Vocabulary(goals.formulas, goal.claim).parts *
         (rung == 0 ? kUnitsPerPart : kUnitsPerSimplifiedPart);
}

smt::Query query_under(Strategy strategy, const GoalSet& goals, QueryRequest request) {
  if (strategy != Strategy::Algebraic) return make_query(goals, request);
  const Vocabulary named(goals.formulas, request.claim);
  const auto is_named = [&](smt::FunctionId function) {
    return named.functions.contains(function);
  };
  const auto defines = [](const Axiom& axiom) {
    return axiom.name.starts_with("the definition of ");
  };
  request.keep_axiom = [&](const Axiom& axiom) {
    return !defines(axiom) || std::ranges::all_of(axiom.needs, is_named);
  };
  // A solver needs many rounds for a division, and each would instantiate the quantifiers anew.
  const bool is_about_lengths =
      named.divides && goals.formulas.node(request.claim).ground &&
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
