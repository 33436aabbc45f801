#include "generator.hpp"

#include "bit_vectors/query.hpp"
#include "guard/prelude.hpp"
#include "hints/cost/cost_hints.hpp"
#include "hints/evaluation.hpp"
#include "hints/quotients.hpp"
#include "program/execution.hpp"

namespace b17::goals {

GoalSet Generator::generate(const Module& module, const Item& item, GoalRequest request) const {
  GoalSet set{.item = &item};
  if (item.kind == Kind::Data) return set;
  Encoding rules = encoding_for(request.strategy);
  rules.is_b17_2 = item.declaration.tree().subset() == Subset::Two;
  Theory theory(set, module.types(), rules);
  Functions functions(pipeline_.get<Lowerer>(), module, item, ChosenGuesses(request));
  Translator translator(functions, theory, request.explain);
  Execution execution(translator, request.explain);
  execution.run();
  functions.guesses().label_descents(functions.own(), set);
  if (set.goals.empty() && item.preconditions.empty()) return set;

  translator.define_functions();
  if (rules.is_b17_2) relate_quotients(theory, translator.definitions());
  CostHints cost_hints(theory, translator.definitions(), request.tries_all_guesses);
  cost_hints.restate_goals();
  if (theory.encoding().laws) state_closed_values(theory, translator.definitions());
  if (request.explain) {
    translator.seal_contracts();
    execution.split_goals();
    translator.define_functions();
    cost_hints.restate_parts();
    for (const Axiom& axiom : set.axioms) set.quantifiers.emplace_back(axiom.formula, axiom.name);
  }
  return set;
}

std::optional<smt::Query> Generator::bit_vector_query(const GoalSet& goals,
                                                      const QueryRequest& request) const {
  return make_bit_vector_query(goals, request);
}

std::string Generator::encoding() const {
  return "opaque sequence sorts with triggered axioms; arrays for multisets, sets and maps; "
         "datatypes for tuples and data";
}

std::vector<AxiomProbe> Generator::axiom_probes() const {
  std::vector<AxiomProbe> probes;
  for (const auto& prelude : sample_preludes())
    probes.push_back({prelude->name(), prelude->probe()});
  return probes;
}

std::vector<std::string> Generator::false_axioms(std::uint64_t seed) const {
  std::vector<std::string> names;
  for (const auto& prelude : sample_preludes()) {
    for (const std::string& axiom : prelude->false_axioms(seed))
      names.push_back(axiom + ", at " + prelude->name());
  }
  return names;
}

}  // namespace b17::goals
