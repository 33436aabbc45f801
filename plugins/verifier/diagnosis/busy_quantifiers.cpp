#include "diagnosis/busy_quantifiers.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>

#include "cache/mentions.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kQuantifiersShown = 3;
constexpr std::uint64_t kFewestInstancesOfALoop = 20;

using QuantifiersByName = std::map<std::string, BusyQuantifier>;

void find_sources(const GoalSet& goals, QuantifiersByName& quantifiers) {
  for (const Axiom& axiom : goals.axioms) {
    const auto found = quantifiers.find(axiom.name);
    if (found == quantifiers.end()) continue;
    found->second.defined = goals.bases[axiom.basis].item;
    found->second.is_contract = axiom.name.starts_with("the contract of ");
  }
  const auto note = [&](Term term) {
    if (!is_one_of(term.kind(), Kind::Forall, Kind::Exists)) return;
    const auto found = quantifiers.find(node_id(term));
    if (found != quantifiers.end()) found->second.written = term;
  };
  std::vector<const Item*> items = reached_from({goals.item});
  items.push_back(goals.item);
  for (const Item* item : items) {
    walk(item->declaration, note);
    if (item->def) walk(item->def, note);
  }
}

}  // namespace

std::vector<BusyQuantifier> busiest_quantifiers(const GoalSet& goals, const smt::Exprs& origins,
                                                const smt::Answer& answer) {
  const std::map<smt::Expr, std::string> names(goals.quantifiers.begin(), goals.quantifiers.end());
  QuantifiersByName totals;
  for (const auto& [quantifier, count] : answer.instances) {
    if (smt::index(quantifier) >= origins.size()) continue;
    const auto name = names.find(origins[smt::index(quantifier)]);
    if (name == names.end()) continue;
    totals.try_emplace(name->second, BusyQuantifier{name->second}).first->second.instances += count;
  }
  find_sources(goals, totals);
  std::vector<BusyQuantifier> busiest;
  for (const auto& [name, quantifier] : totals) {
    if (quantifier.instances >= kFewestInstancesOfALoop) busiest.push_back(quantifier);
  }
  std::ranges::stable_sort(busiest, std::greater(), &BusyQuantifier::instances);
  if (busiest.size() <= kQuantifiersShown) return busiest;
  const auto users = std::ranges::find_if(busiest, &BusyQuantifier::is_the_users);
  const auto last_shown = busiest.begin() + kQuantifiersShown - 1;
  if (users != busiest.end() && users > last_shown) *last_shown = *users;
  busiest.resize(kQuantifiersShown);
  return busiest;
}

}  // namespace b17::verifier
