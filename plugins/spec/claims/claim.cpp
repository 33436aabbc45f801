#include "claims/claim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/kit/probe_text.hpp"
#include "b17/kit/probes.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"

namespace b17::spec {
namespace {

// Stands for the probe's own name, which no other name in the module starts with. Every variable is
// renamed, since a lemma may repeat no name, and a binder in a `requires` may be spelt as a result.
constexpr char kFresh = '@';

std::string name_of(const Variable& variable, std::size_t output) {
  const bool is_shared = variable.role == Variable::Role::Parameter;
  return fmt::format("{}_{}_{}", kFresh, variable.slot, is_shared ? 0 : output);
}

// The clauses that a run doesn't find true. A solver may fail on one that a run decides at once.
std::vector<Term> left_open(Subject& subject, std::vector<Term> clauses, const Values& input,
                            const Values& output) {
  std::erase_if(clauses,
                [&](Term clause) { return subject.holds(clause, input, output) == Truth::True; });
  return clauses;
}

}  // namespace

std::string Proof::query_sha256(Pipeline& pipeline) const {
  const GoalSet goals =
      pipeline.get<GoalGenerator>().generate(*probe, *probe->own_items().back(), {});
  const auto post = std::ranges::find_if(
      goals.goals, [](const Goal& goal) { return goal.site.family == Family::Post; });
  return sha256(smt::to_smtlib(make_query(goals, *post)));
}

std::string Claim::text_of(Term clause, std::size_t output) const {
  return print(clause, [&](Term term) -> std::optional<std::string> {
    const Variable* variable = subject_.module()->meaning(term).variable;
    if (variable == nullptr || !term.is_atom()) return std::nullopt;
    return name_of(*variable, output);
  });
}

Claim& Claim::assume_requires() {
  for (const Term clause : subject_.item().preconditions)
    assumptions_.push_back(text_of(clause, 0));
  return *this;
}

Claim& Claim::assume_ensures(std::size_t output) {
  for (const Term clause : subject_.item().postconditions) {
    assumptions_.push_back(text_of(clause, output));
  }
  return *this;
}

void Claim::pin(const Variable& variable, const Value& value) {
  fits_ &= pin_value(*subject_.module(), name_of(variable, 0), variable.type, value, assumptions_);
}

Claim& Claim::assume_input(const Values& input) {
  for (std::size_t at = 0; at < input.size(); ++at) pin(*subject_.item().parameters[at], input[at]);
  return *this;
}

Claim& Claim::assume_result(std::size_t result, const Value& value) {
  pin(*subject_.item().results[result], value);
  return *this;
}

Claim& Claim::assume_result(std::size_t result, const Variable& parameter) {
  assumptions_.push_back(fmt::format("(== {} {})", name_of(*subject_.item().results[result], 0),
                                     name_of(parameter, 0)));
  return *this;
}

Claim& Claim::conclude(const std::vector<Term>& clauses) {
  for (const Term clause : clauses) conclusions_.push_back(text_of(clause, 0));
  return clauses.empty() ? conclude(true) : *this;
}

Claim& Claim::conclude(bool truth) {
  conclusions_.emplace_back(truth ? "true" : "false");
  return *this;
}

Claim& Claim::conclude_equal_outputs() {
  for (const Variable* result : subject_.item().results) {
    conclusions_.push_back(fmt::format("(== {} {})", name_of(*result, 0), name_of(*result, 1)));
  }
  return *this;
}

std::string Claim::lemma(const std::string& name) const {
  std::string parameters;
  const auto declare = [&](const Variables& variables, std::size_t output) {
    for (const Variable* variable : variables) {
      parameters += fmt::format(" ({} {})", name_of(*variable, output), lemma_type(variable->type));
    }
  };
  declare(subject_.item().parameters, 0);
  for (std::size_t output = 0; output < outputs_; ++output)
    declare(subject_.item().results, output);
  const std::string draft =
      fmt::format("(lemma {} (params{}) (requires true {}) (ensures {}) (body))", kFresh,
                  parameters, join(assumptions_, " "), join(conclusions_, " "));
  return join(split(draft, kFresh), name);
}

Proof Claim::prove(Effort effort) const {
  if (!fits_) return {.verdict = "unknown: the values are too large to state"};
  const Checked checked = check_with_probe(subject_.pipeline(), *subject_.module(),
                                           [&](const std::string& name) { return lemma(name); });
  if (!checked.module) return {.verdict = "unknown: " + checked.diagnostics.front().message};
  const Verification verification =
      subject_.verify(checked.module, {.items = std::vector{checked.module->own_items().back()},
                                       .explain = effort == Effort::Example,
                                       .quick = effort != Effort::Full});
  Proof proof{.follows = true, .verdict = "proved", .probe = checked.module};
  bool is_defined = true;
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    if (goal.site.family != Family::Post) {
      is_defined = false;
      continue;
    }
    if (proof.follows) proof.verdict = goal.verdict_text;
    proof.follows = false;
    proof.refuted |= goal.verdict == Verdict::Failed;
    if (goal.counterexample && !proof.example) proof.example = goal.counterexample->values;
  }
  if (proof.follows && !subject_.has_sound_definitions()) {
    return {.verdict = "unknown: a ghost-fn that the contract uses does not verify"};
  }
  if (proof.follows && !is_defined) proof.verdict = "unknown: a clause may have no value";
  proof.proved = proof.follows && is_defined;
  return proof;
}

bool proves_admitted(Subject& subject, const Values& input, Effort effort) {
  Claim claim(subject, 0);
  claim.assume_input(input).conclude(left_open(subject, subject.item().preconditions, input, {}));
  return claim.prove(effort).proved;
}

bool proves_allowed(Subject& subject, const Values& input, const Values& output) {
  Claim claim(subject, 1);
  claim.assume_input(input);
  for (std::size_t at = 0; at < output.size(); ++at) claim.assume_result(at, output[at]);
  claim.conclude(left_open(subject, subject.item().postconditions, input, output));
  return claim.prove(Effort::Quick).proved;
}

}  // namespace b17::spec
