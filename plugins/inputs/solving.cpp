#include "solving.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/probes.hpp"
#include "b17/support/text.hpp"

namespace b17::inputs {
namespace {

constexpr std::size_t kMostFacts = 400;

// A lemma can't take a slice, but a vector has the same values.
std::string lemma_type(Type type) {
  return type.kind() == TypeKind::Slice ? "(vec " + print(type.element()) + ")" : print(type);
}

}  // namespace

std::vector<std::string> Solving::clauses() const {
  std::vector<std::string> texts;
  texts.reserve(item_.preconditions.size());
  for (const Term clause : item_.preconditions) texts.push_back(print(clause));
  return texts;
}

std::optional<Verification> Solving::verify(const std::vector<std::string>& assumed,
                                            const std::vector<std::string>& claimed, bool explain) {
  std::string parameters;
  for (const Variable* parameter : item_.parameters) {
    parameters += fmt::format(" ({} {})", parameter->name, lemma_type(parameter->type));
  }
  const Checked probe = check_with_probe(pipeline_, module_, [&](const std::string& name) {
    return fmt::format("(lemma {} (params{}) (requires true {}) (ensures {}) (body))", name,
                       parameters, join(assumed, " "), join(claimed, " "));
  });
  if (!probe.module) return std::nullopt;
  return pipeline_.get<Verifier>().verify(probe.module,
                                          {.solving = {.use_cache = false},
                                           .seeds = 0,
                                           .items = std::vector{probe.module->own_items().back()},
                                           .explain = explain});
}

std::optional<Values> Solving::candidate(std::optional<std::size_t> longest) {
  std::vector<std::string> assumed = clauses();
  for (const Variable* parameter : item_.parameters) {
    if (!longest || !parameter->type.is_sequence()) continue;
    assumed.push_back(fmt::format("(<= (len {}) {})", parameter->name, *longest));
  }
  const std::optional<Verification> answer = verify(assumed, {"false"}, true);
  if (!answer) return std::nullopt;
  for (const GoalResult& goal : answer->goals) {
    if (goal.site.family == Family::Post && goal.counterexample) return goal.counterexample->values;
  }
  return std::nullopt;
}

// Equations on paths pin a value down at any type; no literal can build a vector in ghost code.
void Solving::describe(const std::string& path, Type type, const Value& value,
                       std::vector<std::string>& facts) {
  if (type.kind() <= TypeKind::Int) facts.push_back(fmt::format("(== {} {})", path, print(value)));
  if (is_collection(type)) {
    facts.push_back(fmt::format("(== (len {}) {})", path, value.parts().size()));
  }
  if (type.kind() == TypeKind::Data) {
    facts.push_back(fmt::format("(is {} {})", value.constructor(), path));
  }
  for (std::size_t at = 0; at < value.parts().size() && facts.size() <= kMostFacts; ++at) {
    std::string inner = fmt::format("({} {} {})", is_collection(type) ? "idx" : "get", path, at);
    if (type.kind() == TypeKind::Data) {
      const auto& constructor = type.data().constructors[TypeFacts::constructor_of(type, value)];
      inner = fmt::format("(field {} {})", path, constructor.fields[at].name);
    }
    describe(inner, facts_.part(type, value, at), value.parts()[at], facts);
  }
}

bool Solving::proves(const Values& input) {
  std::vector<std::string> facts;
  for (std::size_t at = 0; at < input.size(); ++at) {
    describe(std::string(item_.parameters[at]->name), item_.parameters[at]->type, input[at], facts);
  }
  if (facts.size() > kMostFacts) return false;
  const std::optional<Verification> answer = verify(facts, clauses(), false);
  return answer && !answer->goals.empty() &&
         std::ranges::all_of(
             answer->goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

}  // namespace b17::inputs
