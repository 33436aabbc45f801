#include "queries.hpp"

namespace b17::agent {

json::array obligations(const Session& session, const Input& input, std::string_view name) {
  const ModulePtr module = session.load(input);
  json::array answer;
  // A data type has no goals, but is no mistake to ask about.
  if (module->find(name) == nullptr && module->find_data(name) != nullptr) return answer;
  for (const GoalResult& goal : session.verdicts(module, {&item_named(*module, name)}).goals) {
    answer.push_back(json::object{{"node", goal.site.id},
                                  {"family", family_name(goal.site.family)},
                                  {"goal", goal.site.text},
                                  {"verdict", goal.verdict_text},
                                  {"cached", goal.cached},
                                  {"budget_used", goal.units}});
    if (goal.gave_up_early && session.proving.effort == Effort::Quick) {
      answer.back().as_object()["gave_up_early"] = true;
    }
  }
  return answer;
}

}  // namespace b17::agent
