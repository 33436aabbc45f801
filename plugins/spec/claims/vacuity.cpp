#include "claims/vacuity.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "b17/kit/shrinker.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/term_builder.hpp"
#include "claims/challenges.hpp"
#include "examples/examples.hpp"
#include "examples/slack.hpp"
#include "examples/trivial_solutions.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kDrawsAnInput = 10;
constexpr std::size_t kMostTries = 4000;
constexpr std::size_t kUndecidedAClause = 150;
constexpr std::size_t kUndecidedAnInput = 10;
constexpr std::size_t kTriesAnUndecided = 50;
constexpr std::size_t kMostShrinkingRuns = 400;

class Examination {
 public:
  explicit Examination(Subject& subject) : subject_(subject), item_(subject.item()) {}

  json::object report() {
    json::object report{{"item", item_.name}, {"kind", keyword(item_.kind)}};
    report["requires"] = judge_requires();
    json::array clauses;
    if (item_.kind == Kind::Spec) {
      for (const Term clause : item_.postconditions) clauses.push_back(judge_clause(clause));
    }
    report["ensures"] = std::move(clauses);
    report["shortcuts"] = is_vacuous_ ? json::array() : find_trivial_solutions(subject_, inputs_);
    if (item_.cost && !is_vacuous_) report["cost"] = measure_slack(subject_);
    return report;
  }

 private:
  Rows find_inputs(bool solve) {
    if (item_.kind == Kind::Spec || !subject_.has_values()) return sample_inputs(subject_, solve);
    return subject_.source().inputs(subject_.module(), item_, subject_.program(),
                                    {.count = 1, .max_draws = 200, .solve = solve});
  }

  json::object satisfiable(const char* by) const {
    json::array input;
    for (const Value& value : inputs_.front()) {
      const Type type = subject_.type_of(*item_.parameters[input.size()]);
      const Module& module = *subject_.module();
      input.emplace_back(item_.kind == Kind::Spec
                             ? show(module, type, value)
                             : show(build::literal(module, type, value), module.tree().spelling()));
    }
    return {{"verdict", "satisfiable"}, {"by", by}, {"input", input}};
  }

  json::object vacuous(const Proof& proof) {
    is_vacuous_ = true;
    json::object verdict{{"verdict", "vacuous"},
                         {"challenge", challenge_of(subject_, proof, std::nullopt)}};
    // A lemma that ensures `false` is a proof by contradiction.
    if (item_.kind == Kind::Lemma &&
        std::ranges::count(item_.postconditions, Kind::False, &Term::kind) > 0) {
      verdict["intended"] = true;
    }
    return verdict;
  }

  // A solver's model is not enough: its axioms leave out true facts, so it may be no real input.
  json::object judge_requires() {
    inputs_ = find_inputs(false);
    if (!inputs_.empty()) return satisfiable("input");
    Proof proof = prove_unsatisfiable(subject_, Effort::Quick);
    if (proof.proved) return vacuous(proof);
    if (subject_.has_sound_definitions()) inputs_ = find_inputs(true);
    if (!inputs_.empty()) return satisfiable("solver");
    // The higher rungs take seconds to give up; a module may have scores of lemmas, and none is
    // signed.
    if (item_.kind == Kind::Spec && subject_.has_values())
      proof = prove_unsatisfiable(subject_, Effort::Full);
    if (proof.proved) return vacuous(proof);
    return {{"verdict", "unknown"}, {"solver", proof.verdict}};
  }

  Rows outputs_for(const Values& input) {
    Rows outputs = likely_outputs(subject_, input);
    if (const auto run = subject_.run(input); run && run->outcome == Outcome::Ok) {
      for (Values& row : subject_.neighbours(subject_.outputs(), run->results)) {
        outputs.push_back(std::move(row));
      }
    }
    for (Values& row : drawn_outputs(subject_, kDrawsAnInput)) outputs.push_back(std::move(row));
    sort_small_first(outputs);
    return outputs;
  }

  // A row is an input and then an output.
  std::pair<Values, Values> halves(const Values& row) const {
    const auto middle = row.begin() + std::ssize(item_.parameters);
    return {Values(row.begin(), middle), Values(middle, row.end())};
  }

  bool is_false_at(Term clause, const Values& row) {
    const auto [input, output] = halves(row);
    return subject_.holds(clause, input, output) == Truth::False &&
           subject_.admits(input) == Truth::True;
  }

  // Of a clause that is false on this row, made as small as a few more runs can make it.
  json::object example(Term clause, Values row) {
    const std::size_t patience = subject_.undecided() + kUndecidedAnInput;
    Variables variables = item_.parameters;
    variables.insert(variables.end(), subject_.outputs().begin(), subject_.outputs().end());
    const auto simpler = [&](std::size_t at, const Value& value) {
      return subject_.source().neighbours(*subject_.module(), subject_.type_of(*variables[at]),
                                          value, true);
    };
    const Shrinker shrinker{
        .simpler = simpler,
        .is_interesting = [&](const Values& smaller) { return is_false_at(clause, smaller); },
        .max_tries = kMostShrinkingRuns,
        .is_spent = [&] { return subject_.undecided() > patience; }};
    const auto [input, output] = halves(shrinker.shrink(std::move(row)));
    return {{"input", subject_.input_terms(input)}, {"output", subject_.output_terms(output)}};
  }

  // It strides ever further, so that large inputs get their turn within the budget.
  std::optional<json::object> test_clause(Term clause, std::size_t& tries) {
    const std::size_t patience = subject_.undecided() + kUndecidedAClause;
    for (std::size_t at = 0; at < inputs_.size() && tries < kMostTries; at += 1 + at / 6) {
      const std::size_t limit = std::min(patience, subject_.undecided() + kUndecidedAnInput);
      for (const Values& output : outputs_for(inputs_[at])) {
        if (subject_.undecided() >= limit) break;
        ++tries;
        if (subject_.holds(clause, inputs_[at], output) == Truth::False) {
          Values row = inputs_[at];
          row.insert(row.end(), output.begin(), output.end());
          return example(clause, std::move(row));
        }
      }
    }
    return std::nullopt;
  }

  std::optional<json::object> confirm(Term clause, const Values& guess) {
    if (!is_false_at(clause, guess)) return std::nullopt;
    return example(clause, guess);
  }

  // A clause may owe its having a value to the clauses before it.
  bool is_trivial(const Proof& proof) {
    if (proof.proved || !proof.follows) return proof.proved;
    Claim whole(subject_, 1);
    return whole.assume_requires().assume_ensures(0).conclude(true).prove(Effort::Full).proved;
  }

  json::object judge_clause(Term clause) {
    json::object entry{{"clause", show(clause)}, {"trivial", true}, {"node", node_id(clause)}};
    if (is_vacuous_) return entry;
    const std::size_t before = subject_.undecided();
    std::size_t tries = 0;
    std::optional<json::object> false_at = test_clause(clause, tries);
    if (!false_at) {
      // The higher rungs take seconds to give up, which is worth it if the tests bear the clause
      // out.
      const bool is_likely =
          subject_.has_values() && kTriesAnUndecided * (subject_.undecided() - before) <= tries;
      Claim claim(subject_, 1);
      Proof proof = claim.assume_requires().conclude(std::vector{clause}).prove(Effort::Example);
      if (proof.example) false_at = confirm(clause, *proof.example);
      if (is_likely && !false_at && !proof.follows && !proof.refuted)
        proof = claim.prove(Effort::Full);
      if (!false_at && is_trivial(proof)) return entry;
      entry["trivial"] = proof.refuted ? json::value(false) : json::value();
    }
    if (false_at) {
      entry["trivial"] = false;
      entry["false_at"] = std::move(*false_at);
    }
    return entry;
  }

  Subject& subject_;
  const Item& item_;
  Rows inputs_;
  bool is_vacuous_ = false;
};

}  // namespace

json::object vacuity(Subject& subject) { return Examination(subject).report(); }

bool has_vacuity_finding(const json::object& report) {
  const json::object& precondition = report.at("requires").as_object();
  const auto any = [&](const char* list, const char* key, const json::value& value) {
    return std::ranges::any_of(report.at(list).as_array(),
                               [&](const json::value& entry) { return entry.at(key) == value; });
  };
  return (precondition.at("verdict") == "vacuous" && !precondition.contains("intended")) ||
         any("ensures", "trivial", true) || any("shortcuts", "verdict", "proved");
}

}  // namespace b17::spec
