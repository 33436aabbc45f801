#include "bit_vectors/query.hpp"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <vector>

#include "bit_vectors/translation.hpp"

namespace b17::goals {
namespace bit_vectors {
namespace {

// In Words::cost. Half of it is kept for congruence.
constexpr std::size_t kMostCost = 160'000;

IntegerFunctions renumber(const GoalSet& goals, const smt::Query& query,
                          const smt::Exprs& origins) {
  IntegerFunctions own;
  for (const IntegerFunction& function : goals.integer_functions) {
    own.emplace(function.function, function);
  }
  IntegerFunctions copied;
  for (std::size_t id = 0; id < origins.size(); ++id) {
    const smt::Node& origin = goals.formulas.node(origins[id]);
    const auto found = own.find(static_cast<smt::FunctionId>(origin.first));
    if (origin.op != smt::Op::Apply || found == own.end()) continue;
    const smt::Node& copy = query.formulas.node(static_cast<smt::Expr>(id));
    copied.emplace(static_cast<smt::FunctionId>(copy.first), found->second);
  }
  return copied;
}

// The first few, then those that share an unknown with them, and so on; then all the rest, which
// may contradict each other.
Formulas by_relevance(const Formulas& facts, std::size_t first_few) {
  std::vector<smt::Exprs> unknowns(facts.size());
  std::unordered_map<smt::Expr, std::vector<std::size_t>> mentions;
  for (std::size_t fact = 0; fact < facts.size(); ++fact) {
    for (const Formula part : parts_of(facts[fact], false)) {
      if (!is_application(part) && !is_quantifier(part)) continue;
      unknowns[fact].push_back(part);
      mentions[part].push_back(fact);
    }
  }
  std::vector<std::size_t> order;
  std::vector<bool> is_placed(facts.size());
  const auto place = [&](std::size_t fact) {
    if (!is_placed[fact]) order.push_back(fact);
    is_placed[fact] = true;
  };
  for (std::size_t fact = 0; fact < first_few; ++fact) place(fact);
  for (std::size_t next = 0; next != order.size();) {
    for (const smt::Expr unknown : unknowns[order[next++]]) {
      for (const std::size_t fact : std::exchange(mentions[unknown], {})) place(fact);
    }
  }
  for (std::size_t fact = facts.size(); fact-- > 0;) place(fact);

  Formulas ordered;
  ordered.reserve(order.size());
  for (const std::size_t fact : order) ordered.push_back(facts[fact]);
  return ordered;
}

smt::Query restate(smt::Query& original, const IntegerFunctions& functions) {
  const Formula claim(original.formulas, original.claim);
  Grounding grounding(functions);
  grounding.assume(!claim);
  const std::size_t from_claim = grounding.facts().size();
  for (const smt::Expr fact : original.assumptions) grounding.assume(claim.with(fact));
  for (const smt::Expr term : original.watched) grounding.mention(claim.with(term));
  grounding.instantiate();

  smt::Query query;
  // A solver knows the kind of query by this sort, even if every term folds away.
  query.formulas.bit_vector_sort(1);
  Translation translation(grounding, functions, query);
  for (const Formula fact : by_relevance(grounding.facts(), from_claim)) {
    if (translation.cost() > kMostCost / 2) break;
    translation.assume(fact);
  }
  for (const smt::Expr term : original.watched) translation.watch(claim.with(term));
  translation.assume_congruence(translation.cost() + kMostCost / 2);
  std::erase(query.assumptions, query.formulas.truth(true));
  query.claim = query.formulas.truth(false);
  return query;
}

}  // namespace
}  // namespace bit_vectors

std::optional<smt::Query> make_bit_vector_query(const GoalSet& goals, const QueryRequest& request) {
  if (std::ranges::none_of(goals.integer_functions, &IntegerFunction::is_bit_operation)) {
    return std::nullopt;
  }
  smt::Exprs origins;
  QueryRequest without_laws = request;
  without_laws.origins = &origins;
  // The translation gives these functions their whole meaning.
  without_laws.keep_axiom = [&](const Axiom& axiom) {
    const bool is_law = std::ranges::any_of(axiom.needs, [&](smt::FunctionId need) {
      return std::ranges::count(goals.integer_functions, need, &IntegerFunction::function) != 0;
    });
    return !is_law && (!request.keep_axiom || request.keep_axiom(axiom));
  };
  smt::Query original = make_query(goals, without_laws);
  const bit_vectors::IntegerFunctions functions = bit_vectors::renumber(goals, original, origins);
  const auto is_about_bits = [](const auto& entry) { return entry.second.is_bit_operation(); };
  if (std::ranges::none_of(functions, is_about_bits)) return std::nullopt;
  return bit_vectors::restate(original, functions);
}

}  // namespace b17::goals
