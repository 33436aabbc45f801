#include "solving.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/kit/probe_text.hpp"
#include "b17/kit/probes.hpp"
#include "b17/support/text.hpp"

namespace b17::inputs {

namespace {

std::vector<std::string> texts_of(const std::vector<Term>& clauses) {
  std::vector<std::string> texts;
  texts.reserve(clauses.size());
  for (const Term clause : clauses) texts.push_back(print(clause));
  return texts;
}

}  // namespace

std::optional<Verification> Solving::verify(const std::vector<std::string>& assumed,
                                            const std::vector<std::string>& claimed,
                                            VerifyRequest request) {
  std::string parameters;
  for (const Variable* parameter : item_.parameters) {
    parameters += fmt::format(" ({} {})", parameter->name, lemma_type(parameter->type));
  }
  const Checked probe = check_with_probe(pipeline_, module_, [&](const std::string& name) {
    return fmt::format("(lemma {} (params{}) (requires true {}) (ensures {}) (body))", name,
                       parameters, join(assumed, " "), join(claimed, " "));
  });
  if (!probe.module) return std::nullopt;
  request.solving.use_cache = false;
  request.seeds = 0;
  request.items = std::vector{probe.module->own_items().back()};
  return pipeline_.get<Verifier>().verify(probe.module, request);
}

std::optional<Values> Solving::candidate(std::optional<std::size_t> longest) {
  std::vector<std::string> assumed = texts_of(item_.preconditions);
  for (const Variable* parameter : item_.parameters) {
    if (!longest || !parameter->type.is_sequence()) continue;
    assumed.push_back(fmt::format("(<= (len {}) {})", parameter->name, *longest));
  }
  const std::optional<Verification> answer = verify(assumed, {"false"}, {.quick = true});
  if (!answer) return std::nullopt;
  for (const GoalResult& goal : answer->goals) {
    if (goal.site.family == Family::Post && goal.counterexample) return goal.counterexample->values;
  }
  return std::nullopt;
}

bool Solving::proves(const std::vector<Term>& conjuncts, const Values& input, bool quick) {
  std::vector<std::string> facts;
  for (std::size_t at = 0; at < input.size(); ++at) {
    const Variable& parameter = *item_.parameters[at];
    if (!pin_value(module_, std::string(parameter.name), parameter.type, input[at], facts))
      return false;
  }
  const std::optional<Verification> answer =
      verify(facts, texts_of(conjuncts), {.explain = false, .quick = quick});
  return answer && !answer->goals.empty() &&
         std::ranges::all_of(
             answer->goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

}  // namespace b17::inputs
