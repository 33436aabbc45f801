#include "claims/claim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/errors.hpp"
#include "b17/kit/variants.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"

namespace b17::spec {
namespace {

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

Claim::Claim(Subject& subject, std::size_t outputs)
    : subject_(subject), outputs_(outputs), name_(probe_name(*subject.module())) {}

// Every variable is renamed, since a lemma may repeat no name, and a binder in a `requires` may be
// spelt as a result.
std::string Claim::name_of(const Variable& variable, std::size_t output) const {
  const bool is_shared = variable.role == Variable::Role::Parameter;
  return fmt::format("{}_{}_{}", name_, variable.slot, is_shared ? 0 : output);
}

build::Node Claim::restated(Term clause, std::size_t output) const {
  return build::copy(clause, [&](Term term) -> build::Node {
    const Variable* variable = subject_.module()->meaning(term).variable;
    if (variable == nullptr || !term.is_atom()) return {};
    return build::renamed(term, name_of(*variable, output));
  });
}

build::Node Claim::equation(const Variable& left, const Variable& right,
                            std::size_t right_output) const {
  return build::binary(Kind::Equal, build::variable(name_of(left, 0)),
                       build::variable(name_of(right, right_output)));
}

Claim& Claim::assume_requires() {
  for (const Term clause : subject_.item().preconditions)
    assumptions_.push_back(restated(clause, 0));
  return *this;
}

Claim& Claim::assume_ensures(std::size_t output) {
  for (const Term clause : subject_.item().postconditions) {
    assumptions_.push_back(restated(clause, output));
  }
  return *this;
}

void Claim::pin(const Variable& variable, const Value& value) {
  fits_ &= pin_value(*subject_.module(), build::variable(name_of(variable, 0)), variable.type,
                     value, assumptions_);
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
  assumptions_.push_back(equation(*subject_.item().results[result], parameter, 0));
  return *this;
}

Claim& Claim::conclude(const std::vector<Term>& clauses) {
  for (const Term clause : clauses) conclusions_.push_back(restated(clause, 0));
  return clauses.empty() ? conclude(true) : *this;
}

Claim& Claim::conclude(bool truth) {
  conclusions_.push_back(build::boolean(truth));
  return *this;
}

Claim& Claim::conclude_equal_outputs() {
  for (const Variable* result : subject_.item().results) {
    conclusions_.push_back(equation(*result, *result, 1));
  }
  return *this;
}

build::Node Claim::lemma() const {
  build::Contract contract{.preconditions = assumptions_, .postconditions = conclusions_};
  contract.preconditions.insert(contract.preconditions.begin(), build::boolean(true));
  const auto declare = [&](const Variables& variables, std::size_t output) {
    for (const Variable* variable : variables) {
      contract.parameters.push_back(
          build::binding(name_of(*variable, output), build::owned_type(variable->type)));
    }
  };
  declare(subject_.item().parameters, 0);
  for (std::size_t output = 0; output < outputs_; ++output)
    declare(subject_.item().results, output);
  return build::lemma(name_, contract);
}

Proof Claim::prove(Effort effort) const {
  if (conclusions_.empty()) throw Fault("a claim has no conclusion");
  if (!fits_) return {.verdict = "unknown: the values are too large to state"};
  const Checked checked = check_with_items(subject_.pipeline(), *subject_.module(), {lemma()});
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
