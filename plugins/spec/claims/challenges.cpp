#include "claims/challenges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"

namespace b17::spec {
namespace {

constexpr std::string_view kUnsatisfiable = "requires-unsatisfiable";
constexpr std::string_view kNoOutput = "no-output";
constexpr std::size_t kMostQuoted = 80;

class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string text_at(const json::object& challenge, std::string_view key) {
  const json::value* value = challenge.if_contains(key);
  if (value == nullptr || !value->is_string()) {
    throw Refusal(fmt::format("a challenge needs a string `{}`", key));
  }
  return std::string(value->get_string());
}

const Item& spec_of(const Module& module, const json::object& challenge) {
  const std::string name = text_at(challenge, "spec");
  const Item* spec = module.find(name);
  if (spec == nullptr || spec->kind != Kind::Spec || spec->origin == Origin::Core) {
    throw Refusal(fmt::format("there is no spec `{}`", shorten(name, kMostQuoted)));
  }
  if (text_at(challenge, "spec_hash") != spec->spec_hash) {
    throw Refusal(fmt::format("it is about another version of `{}`, whose hash is now {}", name,
                              spec->spec_hash));
  }
  return *spec;
}

Values input_of(Subject& subject, const json::object& challenge) {
  const Variables& parameters = subject.item().parameters;
  const json::value* given = challenge.if_contains("input");
  const json::array* texts = given == nullptr ? nullptr : given->if_array();
  if (texts == nullptr || texts->size() != parameters.size() ||
      !std::ranges::all_of(*texts, &json::value::is_string)) {
    throw Refusal(fmt::format("its `input` must be an array of {}, each in a string",
                              count_of(parameters.size(), "term")));
  }
  Values input;
  try {
    for (const json::value& text : *texts) {
      input.push_back(
          subject.program().read_argument(*parameters[input.size()], text.get_string()));
    }
  } catch (const UsageError& error) {
    throw Refusal(error.what());
  }
  return input;
}

ChallengeRuling rule_on_no_output(Subject& subject, const json::object& challenge) {
  const Item& spec = subject.item();
  if (!subject.has_values()) throw Refusal("the spec passes a handle, which no input can state");
  if (spec.effects.diverge) throw Refusal("the spec may run forever, so it needs no output");
  const bool may_always_panic = spec.effects.panic && !spec.panic_condition;
  const Values input = may_always_panic ? Values() : input_of(subject, challenge);
  if (subject.has_way_out(input)) throw Refusal("the spec may panic, so it needs no output");
  const Truth admitted = subject.admits(input);
  if (admitted == Truth::False) throw Refusal("its input breaks the `requires`");
  if (admitted == Truth::Unknown && !proves_admitted(subject, input, Effort::Full)) {
    throw Refusal("its input could not be shown to meet the `requires`");
  }
  const Proof proof = prove_no_output(subject, input, Effort::Full);
  if (!proof.proved) {
    throw Refusal(
        fmt::format("it is not proved that no output serves its input ({})", proof.verdict));
  }
  return {true,
          fmt::format("no output meets the `ensures` of `{}` on that input", subject.item().name),
          challenge_of(subject, proof, input)};
}

ChallengeRuling rule_on_unsatisfiable(Subject& subject) {
  const Proof proof = prove_unsatisfiable(subject, Effort::Full);
  if (!proof.proved) {
    throw Refusal(
        fmt::format("it is not proved that no input meets the `requires` ({})", proof.verdict));
  }
  return {true, fmt::format("no input meets the `requires` of `{}`", subject.item().name),
          challenge_of(subject, proof, std::nullopt)};
}

}  // namespace

Proof prove_unsatisfiable(Subject& subject, Effort effort) {
  return Claim(subject, 0).assume_requires().conclude(false).prove(effort);
}

Proof prove_no_output(Subject& subject, const Values& input, Effort effort) {
  Claim claim(subject, 1);
  return claim.assume_input(input).assume_requires().assume_ensures(0).conclude(false).prove(
      effort);
}

json::object challenge_of(Subject& subject, const Proof& proof,
                          const std::optional<Values>& input) {
  json::object challenge{{"kind", input ? kNoOutput : kUnsatisfiable},
                         {"spec", subject.item().name},
                         {"spec_hash", subject.item().spec_hash},
                         {"query_sha256", proof.query_sha256(subject)},
                         {"verdict", "proved"}};
  if (input) challenge["input"] = subject.input_terms(*input);
  return challenge;
}

ChallengeRuling recheck(Pipeline& pipeline, const ModulePtr& module, const json::value& challenge,
                        const SolvingOptions& solving) {
  try {
    if (!challenge.is_object()) throw Refusal("a challenge is an object {kind, spec, spec_hash}");
    const json::object& fields = challenge.get_object();
    const std::string kind = text_at(fields, "kind");
    if (kind != kUnsatisfiable && kind != kNoOutput) {
      throw Refusal(fmt::format("its `kind` must be `{}` or `{}`", kUnsatisfiable, kNoOutput));
    }
    Subject subject(pipeline, module, spec_of(*module, fields), solving);
    return kind == kNoOutput ? rule_on_no_output(subject, fields) : rule_on_unsatisfiable(subject);
  } catch (const Refusal& refusal) {
    return {.reason = refusal.what()};
  }
}

}  // namespace b17::spec
