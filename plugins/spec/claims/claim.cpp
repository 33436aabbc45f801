#include "claims/claim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/errors.hpp"
#include "b17/kit/run_instance.hpp"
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

build::Node equation(const std::string& left, const std::string& right) {
  return build::binary(Kind::Equal, build::variable(left), build::variable(right));
}

}  // namespace

std::string Proof::query_sha256(const Subject& subject) const {
  Pipeline& pipeline = subject.pipeline();
  const Item& lemma = *probe->own_items().back();
  const GoalSet goals = pipeline.get<GoalGenerator>().generate(
      *probe, lemma,
      {.guesses = pipeline.get<Verifier>().choose_guesses(*probe, lemma, subject.solving())});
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

// A `&mut` parameter has another name for its final value.
std::string Claim::output_name(const Variable& variable, std::size_t output) const {
  if (variable.holding != Holding::Lent) return name_of(variable, output);
  return fmt::format("{}_{}_{}_final", name_, variable.slot, output);
}

Type Claim::type_of(const Variable& variable) const {
  return is_at_run_instance_ ? subject_.type_of(variable) : variable.type;
}

build::Node Claim::restated(Term clause, std::size_t output) const {
  const Module& module = *subject_.module();
  const build::Substitution instantiate = at_run_instance(module, subject_.item());
  return build::copy(clause, [&](Term term) -> build::Node {
    if (term.kind() == Kind::Old) return restated(term[1], output);
    const Variable* variable = module.meaning(term).variable;
    if (variable == nullptr || !term.is_atom()) {
      return is_at_run_instance_ ? instantiate(term) : build::Node();
    }
    return build::renamed(term, is_final_value(module, term) ? output_name(*variable, output)
                                                             : name_of(*variable, output));
  });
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

void Claim::pin(const std::string& name, const Variable& variable, const Value& value) {
  fits_ &=
      pin_value(*subject_.module(), build::variable(name), type_of(variable), value, assumptions_);
}

Claim& Claim::assume_input(const Values& input) {
  is_at_run_instance_ = true;
  for (std::size_t at = 0; at < input.size(); ++at) {
    const Variable& parameter = *subject_.item().parameters[at];
    pin(name_of(parameter, 0), parameter, input[at]);
  }
  return *this;
}

Claim& Claim::assume_result(std::size_t result, const Value& value) {
  const Variable& output = *subject_.outputs()[result];
  pin(output_name(output, 0), output, value);
  return *this;
}

Claim& Claim::assume_result(std::size_t result, const Variable& parameter) {
  assumptions_.push_back(
      equation(output_name(*subject_.outputs()[result], 0), name_of(parameter, 0)));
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
  for (const Variable* result : subject_.outputs()) {
    conclusions_.push_back(equation(output_name(*result, 0), output_name(*result, 1)));
  }
  return *this;
}

build::Node Claim::lemma() const {
  build::Contract contract{.preconditions = assumptions_, .postconditions = conclusions_};
  contract.preconditions.insert(contract.preconditions.begin(), build::boolean(true));
  const auto declare = [&](const std::string& name, const Variable& variable) {
    contract.parameters.push_back(build::binding(name, build::owned_type(type_of(variable))));
  };
  for (const Variable* each : subject_.item().parameters) declare(name_of(*each, 0), *each);
  for (std::size_t output = 0; output < outputs_; ++output) {
    for (const Variable* each : subject_.outputs()) {
      declare(output_name(*each, output), *each);
      if (each->type.kind() != TypeKind::Slice) continue;
      contract.preconditions.insert(
          contract.preconditions.begin(),
          build::binary(Kind::Equal, build::length(build::variable(output_name(*each, output))),
                        build::length(build::variable(name_of(*each, 0)))));
    }
  }
  build::Node plain = build::lemma(name_, contract);
  const Term generics = subject_.item().declaration.find(Kind::Generics);
  constexpr std::size_t kAfterParameters = 3;
  if (!generics || is_at_run_instance_) return plain;
  return build::inserted(plain, kAfterParameters, {build::copy(generics)});
}

Proof Claim::prove(Effort effort) const {
  if (conclusions_.empty()) throw Fault("a claim has no conclusion");
  if (!fits_) return {.verdict = "unknown: the values are too large to state"};
  const Checked checked = check_with_items(subject_.pipeline(), *subject_.module(), {lemma()});
  if (!checked.module) return {.verdict = "unknown: " + checked.diagnostics.front().message};
  const Verification verification = subject_.verify(
      checked.module, {.items = std::vector{checked.module->own_items().back()},
                       .explain = effort == Effort::Example && subject_.has_values(),
                       .quick = effort != Effort::Full});
  Proof proof{.follows = true, .verdict = "proved", .probe = checked.module};
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    if (goal.site.family != Family::Post) {
      proof.may_lack_value = true;
      if (goal.counterexample && goal.counterexample->reproduced == true)
        proof.lacks_value_at = goal.counterexample->values;
      continue;
    }
    if (proof.follows) proof.verdict = goal.verdict_text;
    proof.follows = false;
    proof.refuted |= goal.verdict == Verdict::Failed;
    if (goal.counterexample && !proof.example) proof.example = goal.counterexample->values;
  }
  if (proof.follows && !subject_.has_sound_definitions()) {
    const bool is_frozen = subject_.module()->subset() != Subset::Two;
    return {.verdict = fmt::format("unknown: a {} that the contract uses does not verify",
                                   is_frozen ? "ghost-fn" : "function")};
  }
  if (proof.follows && proof.may_lack_value) proof.verdict = "unknown: a clause may have no value";
  proof.proved = proof.follows && !proof.may_lack_value;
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
