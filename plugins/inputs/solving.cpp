#include "solving.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/kit/run_instance.hpp"
#include "b17/kit/variants.hpp"

namespace b17::inputs {

std::optional<Verification> Solving::verify(build::Nodes assumed, build::Nodes claimed,
                                            VerifyRequest request) {
  assumed.insert(assumed.begin(), build::boolean(true));
  build::Contract contract{.preconditions = std::move(assumed),
                           .postconditions = std::move(claimed)};
  for (const Variable* parameter : item_.parameters) {
    contract.parameters.push_back(build::binding(
        parameter->name, build::owned_type(run_type(module_, item_, parameter->type))));
  }
  const Checked probe = check_with_items(pipeline_, module_,
                                         {build::lemma(probe_name(module_), std::move(contract))});
  if (!probe.module) return std::nullopt;
  request.solving.use_cache = false;
  request.seeds = 0;
  request.items = std::vector{probe.module->own_items().back()};
  return pipeline_.get<Verifier>().verify(probe.module, request);
}

std::optional<Values> Solving::candidate(std::optional<std::size_t> longest) {
  build::Nodes assumed = build::copy_each(item_.preconditions, at_run_instance(module_, item_));
  for (const Variable* parameter : item_.parameters) {
    if (!longest || !parameter->type.is_sequence()) continue;
    assumed.push_back(build::binary(Kind::LessEqual,
                                    build::length(build::variable(parameter->name)),
                                    build::integer(static_cast<std::int64_t>(*longest))));
  }
  const std::optional<Verification> answer =
      verify(assumed, {build::boolean(false)}, {.quick = true});
  if (!answer) return std::nullopt;
  for (const GoalResult& goal : answer->goals) {
    if (goal.site.family == Family::Post && goal.counterexample) return goal.counterexample->values;
  }
  return std::nullopt;
}

bool Solving::proves(const std::vector<Term>& conjuncts, const Values& input, bool quick) {
  build::Nodes facts;
  for (std::size_t at = 0; at < input.size(); ++at) {
    const Variable& parameter = *item_.parameters[at];
    if (!pin_value(module_, build::variable(parameter.name),
                   run_type(module_, item_, parameter.type), input[at], facts))
      return false;
  }
  const std::optional<Verification> answer =
      verify(facts, build::copy_each(conjuncts, at_run_instance(module_, item_)),
             {.explain = false, .quick = quick});
  return answer && !answer->goals.empty() &&
         std::ranges::all_of(
             answer->goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

}  // namespace b17::inputs
