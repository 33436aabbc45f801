#include "examples/trivial_solutions.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/kit/term_builder.hpp"
#include "b17/kit/typed_values.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kMostCandidates = 1000;
constexpr std::size_t kMostProofs = 4;
constexpr std::size_t kMostUndecidedPerKind = 400;

// What one result is set to.
struct Choice {
  const Variable* parameter = nullptr;
  Value constant;  // where there is no parameter
};
// A def that only returns: a choice for each result.
using Candidate = std::vector<Choice>;

// A generic def has no way to write a value of a type parameter.
bool can_be_written(const Module& module, Type type, const Value& value) {
  if (type.kind() == TypeKind::Parameter) return false;
  for (std::size_t at = 0; at < value.parts().size(); ++at) {
    if (!can_be_written(module, part_type(module, type, value, at), value.parts()[at]))
      return false;
  }
  return true;
}

class Finder {
 public:
  Finder(Subject& subject, Rows inputs) : subject_(subject), inputs_(std::move(inputs)) {}

  std::vector<Candidate> candidates() {
    const Item& spec = subject_.item();
    // A constant must serve the first input too, so an answer to that one is a good guess.
    const std::optional<Trace> run = subject_.run(inputs_.front());
    const std::optional<Values> answer = run && run->outcome == Outcome::Ok
                                             ? run->results
                                             : search_output(subject_, inputs_.front()).allowed;
    std::vector<std::vector<Choice>> choices;
    std::vector<std::size_t> sizes;
    for (const Variable* result : subject_.outputs()) {
      std::vector<Choice> own;
      // A slice keeps its length, so only its own first value is sure to fit it.
      const bool is_slice = result->type.kind() == TypeKind::Slice;
      for (const Variable* parameter : spec.parameters) {
        if (is_slice ? parameter == result
                     : build::owned_type(parameter->type) == build::type(result->type))
          own.push_back({parameter});
      }
      Values constants = likely_values(subject_, subject_.type_of(*result), {});
      if (answer && std::ranges::count(constants, (*answer)[choices.size()]) == 0) {
        constants.insert(constants.begin() + 1, (*answer)[choices.size()]);
      }
      std::erase_if(constants, [&](const Value& constant) {
        return is_slice ||
               (spec.is_generic() && !can_be_written(*subject_.module(), result->type, constant));
      });
      for (Value& constant : constants) own.push_back({.constant = std::move(constant)});
      if (own.empty()) return {};
      sizes.push_back(own.size());
      choices.push_back(std::move(own));
    }
    std::vector<Candidate> all;
    for (const std::vector<std::size_t>& picks : combinations(sizes, kMostCandidates)) {
      Candidate& candidate = all.emplace_back();
      for (const std::size_t pick : picks) candidate.push_back(choices[candidate.size()][pick]);
    }
    return all;
  }

  std::optional<json::object> best_of(const std::vector<Candidate>& guesses, const char* kind) {
    const std::size_t undecided_limit = subject_.undecided() + kMostUndecidedPerKind;
    std::optional<json::object> tested;
    std::size_t proofs = 0;
    for (const Candidate& candidate : guesses) {
      if (proofs == kMostProofs || subject_.undecided() > undecided_limit) break;
      if (!test(candidate)) continue;
      ++proofs;
      Proof proof = prove(candidate, Effort::Example);
      // The solver's guess is among the inputs by now.
      const std::optional<std::size_t> passed = test(candidate);
      const bool is_likely = !proof.refuted && passed == inputs_.size() && !tested;
      if (!proof.proved && is_likely) proof = prove(candidate, Effort::Full);
      json::object found{{"kind", kind}, {"returns", texts_of(candidate)}, {"verdict", "proved"}};
      if (proof.proved) return found;
      if (!is_likely || proof.refuted) continue;
      found["verdict"] = "tested";
      found["inputs"] = *passed;
      tested = std::move(found);
    }
    return tested;
  }

 private:
  json::array texts_of(const Candidate& candidate) const {
    json::array texts;
    for (const auto& [parameter, constant] : candidate) {
      const Type type = subject_.type_of(*subject_.outputs()[texts.size()]);
      texts.emplace_back(parameter != nullptr ? std::string(parameter->name)
                                              : show(*subject_.module(), type, constant));
    }
    return texts;
  }

  // On how many inputs it is decidedly right; nothing if it is wrong on one.
  std::optional<std::size_t> test(const Candidate& candidate) {
    std::size_t passed = 0;
    for (auto input = inputs_.begin(); input != inputs_.end(); ++input) {
      Values output;
      for (const auto& [parameter, constant] : candidate) {
        output.push_back(parameter != nullptr ? (*input)[parameter->slot] : constant);
      }
      const Truth truth = subject_.allows(*input, output);
      if (truth == Truth::True) ++passed;
      if (truth != Truth::False) continue;
      // The input that refutes one is the likeliest to refute the next.
      std::rotate(inputs_.begin(), input, input + 1);
      return std::nullopt;
    }
    return passed;
  }

  Proof prove(const Candidate& candidate, Effort effort) {
    Claim claim(subject_, 1);
    claim.assume_requires();
    for (std::size_t at = 0; at < candidate.size(); ++at) {
      if (candidate[at].parameter != nullptr) {
        claim.assume_result(at, *candidate[at].parameter);
      } else {
        claim.assume_result(at, candidate[at].constant);
      }
    }
    Proof proof = claim.conclude(subject_.item().postconditions).prove(effort);
    if (proof.example) {
      Values input = *proof.example;
      input.resize(subject_.item().parameters.size());
      if (subject_.admits(input) == Truth::True) inputs_.push_back(std::move(input));
    }
    return proof;
  }

  Subject& subject_;
  Rows inputs_;
};

bool may_always_panic(Subject& subject) {
  const Item& spec = subject.item();
  if (!spec.effects.panic || !spec.panic_condition) return spec.effects.panic;
  Claim claim(subject, 0);
  return claim.assume_requires()
      .conclude(std::vector{spec.panic_condition})
      .prove(Effort::Quick)
      .proved;
}

}  // namespace

json::array find_trivial_solutions(Subject& subject, Rows inputs) {
  const Item& spec = subject.item();
  json::array found;
  if (subject.outputs().empty()) return found;
  // With no parameters, a constant is all that a def can be.
  if (!spec.parameters.empty() && !inputs.empty()) {
    Finder finder(subject, std::move(inputs));
    std::vector<Candidate> constants;
    std::vector<Candidate> echoes;
    for (Candidate& candidate : finder.candidates()) {
      const bool echoes_input = std::ranges::any_of(candidate, &Choice::parameter);
      (echoes_input ? echoes : constants).push_back(std::move(candidate));
    }
    if (auto constant = finder.best_of(constants, "constant")) found.push_back(*constant);
    if (auto echo = finder.best_of(echoes, "do-nothing")) found.push_back(*echo);
  }
  if (may_always_panic(subject))
    found.push_back(json::object{{"kind", "panic"}, {"verdict", "proved"}});
  return found;
}

}  // namespace b17::spec
