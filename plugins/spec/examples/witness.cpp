#include "examples/witness.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "claims/challenges.hpp"
#include "examples/alternative_outputs.hpp"
#include "examples/examples.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kShownInputs = 3;
constexpr std::size_t kUndecidedPerStride = 40;
constexpr std::size_t kMostUndecidedInAll = 400;
constexpr std::size_t kMostUnanswered = 8;
// Of the search for second answers, which is spent on the small inputs.
constexpr std::size_t kMostEvaluations = 20'000;
constexpr std::uint64_t kLongRun = 3'000;

// What the inputs are examined for, the gravest first.
constexpr std::array kFlaws = {"challenge", "outcome", "breaks", "also_allowed"};

bool has_flaw(const json::object& entry, const char* flaw) {
  const json::value* value = entry.if_contains(flaw);
  return value != nullptr && *value != json::array();
}

struct Case {
  Values input;
  std::optional<Values> output;
  json::object entry;
};

// The smallest input for each flaw, then the smallest of all, then middling ones with other
// answers, since tiny inputs say little.
std::vector<std::size_t> choose(const std::vector<Case>& cases) {
  std::vector<std::size_t> picked;
  const auto pick = [&](std::size_t from, const auto& suits) {
    for (std::size_t at = from; at < cases.size() && picked.size() < kShownInputs; ++at) {
      if (std::ranges::count(picked, at) == 0 && suits(cases[at])) return picked.push_back(at);
    }
  };
  const auto has_new_answer = [&](const Case& next) {
    return std::ranges::none_of(picked,
                                [&](std::size_t at) { return cases[at].output == next.output; });
  };
  for (const char* flaw : kFlaws) {
    pick(0, [&](const Case& next) { return has_flaw(next.entry, flaw); });
  }
  const std::size_t first = 0;
  for (const std::size_t from : {first, cases.size() / 3, cases.size() / 2, first}) {
    pick(from, has_new_answer);
  }
  for (const std::size_t from : {cases.size() / 2, first, first}) {
    pick(from, [](const Case&) { return true; });
  }
  std::ranges::sort(picked);
  return picked;
}

class Witnesses {
 public:
  explicit Witnesses(Subject& subject) : subject_(subject), spec_(subject.item()) {}

  json::array find() {
    Rows inputs = sample_inputs(subject_, true);
    if (inputs.empty()) return without_inputs();
    ask_for_two_answers(inputs);
    // It strides ever further when answers are hard to come by, so that large inputs get a turn.
    for (std::size_t at = 0; at < inputs.size() && unanswered_ < kMostUnanswered;
         at += 1 + unanswered_ + subject_.undecided() / kUndecidedPerStride) {
      if (subject_.undecided() > kMostUndecidedInAll && cases_.size() >= kShownInputs) break;
      examine(inputs[at]);
    }
    if (cases_.empty()) return json::array(1, too_long_);
    json::array shown;
    for (const std::size_t at : choose(cases_)) shown.push_back(completed(std::move(cases_[at])));
    return shown;
  }

 private:
  json::array without_inputs() {
    const Proof proof = prove_unsatisfiable(subject_, Effort::Full);
    if (!proof.proved) return {};
    return json::array(1, json::object{{"input", nullptr},
                                       {"output", "none"},
                                       {"challenge", challenge_of(subject_, proof, std::nullopt)}});
  }

  // A solver finds the one input in a billion that a spec leaves open, or proves there is none.
  void ask_for_two_answers(Rows& inputs) {
    if (subject_.outputs().empty()) return;
    Claim claim(subject_, 2);
    claim.assume_requires().assume_ensures(0).assume_ensures(1).conclude_equal_outputs();
    const Proof proof = claim.prove(seeks_others_ ? Effort::Example : Effort::Quick);
    is_unique_ = proof.proved;
    if (!proof.example) return;
    const auto first = proof.example->begin() + std::ssize(spec_.parameters);
    const auto second = first + std::ssize(subject_.outputs());
    Values input(proof.example->begin(), first);
    if (subject_.admits(input) != Truth::True) return;
    hints_ = {Values(first, second), Values(second, proof.example->end())};
    hinted_input_ = inputs.emplace_back(std::move(input));
    sort_small_first(inputs);
  }

  void examine(const Values& input) {
    Case next{input, std::nullopt, {{"input", subject_.input_terms(input)}}};
    const std::optional<Trace> run = subject_.run(input);
    if (!run) {
      answer_without_def(next);
    } else if (run->outcome == Outcome::Ok) {
      next.output = run->results;
      judge_output(next, subject_.review(input, run->results));
    } else if (run->outcome == Outcome::Panic && spec_.panic_condition &&
               subject_.has_way_out(input)) {
      next.entry["allowed_outcome"] = subject_.outcome_text(*run);
      if (subject_.holds(spec_.panic_condition, input, {}) != Truth::True)
        next.entry["unchecked"] = clause_texts({spec_.panic_condition});
    } else {
      next.entry["outcome"] = subject_.outcome_text(*run);
    }
    // A right def may need more steps than a test gives it.
    if (run && run->outcome == Outcome::Limit) {
      if (too_long_.empty()) too_long_ = std::move(next.entry);
      return;
    }
    const bool is_costly =
        subject_.evaluations() > kMostEvaluations || (run && run->steps > kLongRun);
    const bool is_flawed = has_witness_finding(next.entry);
    if (is_costly && !is_flawed && cases_.size() >= kShownInputs && input != hinted_input_) return;
    if (next.output && (seeks_others_ || is_flawed)) {
      // Where the answer is unique, the only other one is the right one beside a def's wrong one.
      next.entry["also_allowed"] = is_unique_ && !is_flawed
                                       ? json::array()
                                       : other_answers(subject_, input, *next.output, hints_);
    }
    cases_.push_back(std::move(next));
  }

  void judge_output(Case& judged, const Review& review) const {
    if (review.broken.empty() && review.unchecked.empty()) {
      for (const char* key : {"output", "breaks", "unchecked"}) judged.entry.stable_erase(key);
      judged.entry["allowed"] = subject_.output_terms(*judged.output);
      return;
    }
    judged.entry["output"] = subject_.output_terms(*judged.output);
    judged.entry["breaks"] = clause_texts(review.broken);
    judged.entry["unchecked"] = clause_texts(review.unchecked);
  }

  void answer_without_def(Case& next) {
    OutputSearch found = search_output(subject_, next.input);
    next.output = std::move(found.allowed);
    if (next.output) {
      next.entry["output"] = "exists";
      next.entry["allowed"] = subject_.output_terms(*next.output);
      return;
    }
    if (unanswered_++ == 0 && !found.none) {
      Proof proof = prove_no_output(subject_, next.input, Effort::Full);
      if (proof.proved) found.none = std::move(proof);
    }
    next.entry["output"] = found.none ? "none" : "unknown";
    if (found.none && !subject_.has_way_out(next.input)) {
      next.entry["challenge"] = challenge_of(subject_, *found.none, next.input);
    }
  }

  // With what is worth finding out only for an input that is shown.
  json::object completed(Case shown) {
    if (!shown.output) return std::move(shown.entry);
    const bool is_undecided =
        has_flaw(shown.entry, "unchecked") && !has_flaw(shown.entry, "breaks");
    if (is_undecided && proves_allowed(subject_, shown.input, *shown.output))
      judge_output(shown, {});
    add_forbidden(subject_, shown.input, *shown.output, shown.entry);
    if (is_unique_) shown.entry["unique"] = true;
    return std::move(shown.entry);
  }

  Subject& subject_;
  const Item& spec_;
  // A second layout of an opaque value is costly to find, and says nothing about the spec.
  bool seeks_others_ = !subject_.is_brief() || !subject_.gives_opaque_value();
  std::vector<Case> cases_;  // small inputs first
  json::object too_long_;
  std::optional<Values> hinted_input_;  // a solver's guess at an input with two answers
  Rows hints_;                          // and at those answers
  bool is_unique_ = false;
  std::size_t unanswered_ = 0;
};

}  // namespace

json::array witness(Subject& subject) { return Witnesses(subject).find(); }

bool has_witness_finding(const json::value& entry) {
  return std::ranges::any_of(kFlaws,
                             [&](const char* flaw) { return has_flaw(entry.as_object(), flaw); });
}

}  // namespace b17::spec
