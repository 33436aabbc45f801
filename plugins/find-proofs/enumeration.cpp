#include "enumeration.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace b17::find_proofs {
namespace {

using smt::Expr;
using smt::Exprs;
using Row = std::vector<std::optional<Expr>>;

constexpr double kRowsPerQuantifier = 256;
constexpr std::size_t kMostTermsPerSort = 32;

// By sort: the claim's ground terms, then those of the latest facts. An integer brings its
// neighbours, since a bound is tested at its edge.
std::map<smt::SortId, Exprs> candidates(const smt::Query& query, smt::Formulas& formulas) {
  std::map<smt::SortId, Exprs> terms;
  const auto offer = [&](Expr term) {
    Exprs& known = terms[formulas.sort_of(term)];
    if (known.size() < kMostTermsPerSort && std::ranges::count(known, term) == 0) {
      known.push_back(term);
    }
  };
  offer(formulas.truth(true));
  offer(formulas.truth(false));
  Exprs pending = query.assumptions;
  pending.push_back(query.claim);
  for (std::set<Expr> seen; !pending.empty();) {
    const Expr next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    const auto operands = query.formulas.operands(next);
    pending.insert(pending.end(), operands.begin(), operands.end());
    if (!formulas.node(next).ground || formulas.sort_of(next) == smt::kBool) continue;
    offer(next);
    if (formulas.sort_of(next) != smt::kInt) continue;
    offer(formulas.add(next, formulas.number(1)));
    offer(formulas.add(next, formulas.number(-1)));
  }
  return terms;
}

std::vector<Row> extended(const std::vector<Row>& rows, const Exprs& choices, std::size_t most) {
  std::vector<Row> longer;
  for (const Row& row : rows) {
    if (choices.empty()) longer.emplace_back(row).emplace_back();
    for (std::size_t at = 0; at < std::min(most, choices.size()); ++at) {
      longer.emplace_back(row).emplace_back(choices[at]);
    }
  }
  return longer;
}

}  // namespace

Instantiation enumerate_instances(const Skolemisation& skolemised) {
  const smt::Formulas& formulas = skolemised.query().formulas;
  Instantiation found{.formulas = formulas};
  std::map<smt::SortId, Exprs> terms = candidates(skolemised.query(), found.formulas);
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto quantifier = static_cast<Expr>(id);
    if (!skolemised.source_of(quantifier)) continue;
    const auto variables = formulas.quantifier(quantifier).variables;
    const auto most = static_cast<std::size_t>(
        std::lround(std::pow(kRowsPerQuantifier, 1 / static_cast<double>(variables.size()))));
    std::vector<Row> rows(1);
    for (const Expr variable : variables) {
      rows = extended(rows, terms[formulas.sort_of(variable)], most);
    }
    for (Row& row : rows) found.instances.push_back({quantifier, std::move(row)});
  }
  return found;
}

}  // namespace b17::find_proofs
