// Any tree gets a module or a diagnostic, and every item of a module gets well-formed goals.
#include <set>
#include <string>
#include <utility>

#include "b17/stages/front.hpp"
#include "b17/stages/proving.hpp"
#include "mutator.hpp"
#include "promises.hpp"
#include "targets.hpp"

namespace b17::fuzz {
namespace {

struct FrontToGoals {
  const Parser& parser;
  const Checker& checker;
  const GoalGenerator& generator;
  const Settler& settler;

  bool operator()(std::string_view input) const {
    const SourcePtr source = make_source("input", std::string(input));
    TreePtr tree = parser.parse(source, subset_for(input)).tree;
    if (!tree) tree = parser.parse(source, Subset::One).tree;
    if (!tree) return false;
    const Checked checked = checker.check(tree, {});
    demand_verdict(checked.module != nullptr, checked.diagnostics);
    if (!checked.module) return false;
    for (const Item* item : checked.module->own_items()) demand_goals(*checked.module, *item);
    return true;
  }

  // The formula builders throw on an operand of the wrong sort, so generating is a check in itself.
  void demand_goals(const Module& module, const Item& item) const {
    const GoalSet set = generator.generate(module, item, {});
    if (set.goals.empty()) return;
    const GoalSet explained = generator.generate(module, item, {.explain = true});
    demand(explained.goals.size() == set.goals.size(), "explaining adds and drops no goal");
    std::set<std::pair<Family, std::string>> ids;
    for (std::size_t at = 0; at < set.goals.size(); ++at) {
      const Goal& goal = set.goals[at];
      demand(ids.emplace(goal.site.family, goal.site.id).second,
             "a family and an ID name one goal");
      demand(explained.goals[at].site.id == goal.site.id, "explaining keeps the goals in order");
      demand(set.formulas.sort_of(goal.claim) == smt::kBool, "a claim is a formula");
    }
    demand(settler.settle(set).size() == set.goals.size(), "the settler answers for each goal");
    // The last goal has the most facts behind it.
    const std::string bytes = smt::encode(make_query(set, set.goals.back()));
    demand(smt::encode(smt::decode_query(bytes)) == bytes, "a query survives encoding");
  }
};

}  // namespace

FuzzTarget checker_target(Pipeline& pipeline) {
  return {.run = FrontToGoals{pipeline.get<Parser>(), pipeline.get<Checker>(),
                              pipeline.get<GoalGenerator>(), pipeline.get<Settler>()},
          .mutate = module_mutator(pipeline.get<Parser>()),
          .blind_percent = 3,
          .refused_percent = 2};
}

}  // namespace b17::fuzz
