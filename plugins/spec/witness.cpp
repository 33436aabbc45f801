#include "witness.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "challenges.hpp"
#include "examples.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kShownInputs = 3;
constexpr std::size_t kShownForbidden = 6;
constexpr std::size_t kShownRivals = 3;
constexpr std::size_t kMostNeighbours = 200;
constexpr std::size_t kUndecidedAnInput = 40;
constexpr std::size_t kMostUndecided = 600;
constexpr std::size_t kMostUnanswered = 8;

// What the inputs are examined for, the gravest first.
constexpr std::array kFlaws = {"challenge", "outcome", "breaks", "also_allowed"};

bool has_flaw(const json::value& entry, const char* flaw) {
  const json::value* value = entry.as_object().if_contains(flaw);
  return value != nullptr && *value != json::array();
}

// One for each set of broken clauses, before a second for any.
json::array varied(const std::vector<std::pair<Values, std::vector<Term>>>& forbidden) {
  json::array shown;
  for (const bool repeats : {false, true}) {
    for (auto at = forbidden.begin(); at != forbidden.end(); ++at) {
      const auto is_alike = [&](const auto& other) { return other.second == at->second; };
      if (std::any_of(forbidden.begin(), at, is_alike) != repeats) continue;
      if (shown.size() == kShownForbidden) break;
      shown.push_back(
          json::object{{"output", terms(at->first)}, {"breaks", clause_texts(at->second)}});
    }
  }
  return shown;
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
         at += 1 + unanswered_ + subject_.undecided() / kUndecidedAnInput) {
      if (subject_.undecided() > kMostUndecided && entries_.size() >= kShownInputs) break;
      examine(inputs[at]);
    }
    json::array chosen = choose();
    for (json::value& entry : chosen) {
      if (is_unique_ && entry.as_object().contains("forbidden")) entry.as_object()["unique"] = true;
    }
    return chosen;
  }

 private:
  json::array without_inputs() {
    const Proof proof = prove_unsatisfiable(subject_, Effort::Full);
    if (!proof.proved) return {};
    return {json::object{{"input", nullptr},
                         {"output", "none"},
                         {"challenge", challenge_of(subject_, proof, std::nullopt)}}};
  }

  // A solver finds the one input in a billion that a spec leaves open, or proves there is none.
  void ask_for_two_answers(Rows& inputs) {
    if (spec_.results.empty()) return;
    Claim claim(subject_, 2);
    claim.assume_requires().assume_ensures(0).assume_ensures(1).conclude_equal_outputs();
    const Proof proof = claim.prove(Effort::Example);
    is_unique_ = proof.proved;
    if (!proof.example) return;
    const auto first = proof.example->begin() + std::ssize(spec_.parameters);
    const auto second = first + std::ssize(spec_.results);
    Values input(proof.example->begin(), first);
    if (subject_.admits(input) != Truth::True) return;
    hints_ = {Values(first, second), Values(second, proof.example->end())};
    inputs.push_back(std::move(input));
    sort_small_first(inputs);
  }

  void examine(const Values& input) {
    json::object entry{{"input", terms(input)}};
    const std::optional<Trace> run = subject_.run(input);
    if (!run) {
      examine_without_def(input, entry);
    } else if (run->outcome != Outcome::Ok) {
      entry["outcome"] = outcome_line(*run);
      // A right def may need more steps than a test gives it.
      if (run->outcome == Outcome::Limit) return too_long_.push_back(std::move(entry));
    } else {
      Review review = subject_.review(input, run->results);
      const bool is_undecided = review.broken.empty() && !review.unchecked.empty();
      if (is_undecided && proofs_++ < kShownInputs &&
          proves_allowed(subject_, input, run->results)) {
        review.unchecked.clear();
      }
      if (review.broken.empty() && review.unchecked.empty()) {
        entry["allowed"] = terms(run->results);
      } else {
        entry["output"] = terms(run->results);
        entry["breaks"] = clause_texts(review.broken);
        entry["unchecked"] = clause_texts(review.unchecked);
      }
      compare(input, run->results, entry);
    }
    entries_.push_back(std::move(entry));
  }

  void examine_without_def(const Values& input, json::object& entry) {
    OutputSearch found = search_output(subject_, input);
    if (found.allowed) {
      entry["output"] = "exists";
      entry["allowed"] = terms(*found.allowed);
      return compare(input, *found.allowed, entry);
    }
    if (unanswered_++ == 0 && !found.none) {
      Proof proof = prove_no_output(subject_, input, Effort::Full);
      if (proof.proved) found.none = std::move(proof);
    }
    entry["output"] = found.none ? "none" : "unknown";
    // A spec that may panic has that way out.
    if (found.none && !spec_.effects.panic) {
      entry["challenge"] = challenge_of(subject_, *found.none, input);
    }
  }

  // Holds other outputs against the spec: near ones to show what it forbids, and far ones too to
  // find what else it allows.
  void compare(const Values& input, const Values& output, json::object& entry) {
    Rows near = subject_.neighbours(spec_.results, output);
    near.resize(std::min(near.size(), kMostNeighbours));
    const std::size_t patience = subject_.undecided() + kUndecidedAnInput;
    std::vector<std::pair<Values, std::vector<Term>>> forbidden;
    Rows allowed;
    json::array undecided;
    for (const Values& other : near) {
      if (subject_.undecided() > patience) break;
      Review review = subject_.review(input, other);
      if (!review.broken.empty()) {
        forbidden.emplace_back(other, std::move(review.broken));
      } else if (review.unchecked.empty()) {
        allowed.push_back(other);
      } else if (undecided.size() < kShownRivals) {
        undecided.push_back(terms(other));
      }
    }
    Rows far = is_unique_ ? Rows() : likely_outputs(subject_, input);
    far.insert(far.begin(), hints_.begin(), hints_.end());
    for (const Values& other : far) {
      if (subject_.undecided() > patience + kUndecidedAnInput) break;
      if (other != output && subject_.allows(input, other) == Truth::True) allowed.push_back(other);
    }
    sort_small_first(allowed);
    json::array rivals;
    for (const Values& other : allowed) {
      if (rivals.size() < kShownRivals) rivals.push_back(terms(other));
    }
    entry["forbidden"] = varied(forbidden);
    entry["also_allowed"] = std::move(rivals);
    if (!undecided.empty()) entry["undecided"] = std::move(undecided);
  }

  // The smallest input for each flaw, then the smallest of all, then middling ones with other
  // answers, since tiny inputs say little.
  json::array choose() const {
    std::vector<std::size_t> picked;
    const auto pick = [&](std::size_t from, const auto& suits) {
      for (std::size_t at = from; at < entries_.size() && picked.size() < kShownInputs; ++at) {
        if (std::ranges::count(picked, at) == 0 && suits(entries_[at])) return picked.push_back(at);
      }
    };
    const auto answer = [](const json::object& entry) {
      const json::value* value =
          entry.if_contains(entry.contains("allowed") ? "allowed" : "output");
      return value == nullptr ? json::value() : *value;
    };
    const auto is_new = [&](const json::object& entry) {
      return std::ranges::none_of(
          picked, [&](std::size_t at) { return answer(entries_[at]) == answer(entry); });
    };
    for (const char* flaw : kFlaws) {
      pick(0, [&](const json::object& entry) { return has_flaw(entry, flaw); });
    }
    const std::size_t count = entries_.size();
    for (const std::size_t from : {std::size_t{0}, count / 3, count / 2, std::size_t{0}}) {
      pick(from, is_new);
    }
    for (const std::size_t from : {count / 2, std::size_t{0}, std::size_t{0}}) {
      pick(from, [](const json::object&) { return true; });
    }
    std::ranges::sort(picked);
    json::array chosen;
    for (const std::size_t at : picked) chosen.push_back(entries_[at]);
    if (chosen.empty() && !too_long_.empty()) chosen.push_back(too_long_.front());
    return chosen;
  }

  Subject& subject_;
  const Item& spec_;
  std::vector<json::object> entries_;  // small inputs first
  std::vector<json::object> too_long_;
  Rows hints_;  // outputs from a solver's guess at two answers
  bool is_unique_ = false;
  std::size_t unanswered_ = 0;
  std::size_t proofs_ = 0;
};

}  // namespace

json::array witness(Subject& subject) { return Witnesses(subject).find(); }

bool has_witness_finding(const json::value& entry) {
  return std::ranges::any_of(kFlaws, [&](const char* flaw) { return has_flaw(entry, flaw); });
}

}  // namespace b17::spec
