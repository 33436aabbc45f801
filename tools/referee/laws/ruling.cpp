#include "laws/ruling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "assembly/assembly.hpp"
#include "assembly/locations.hpp"
#include "assembly/rebuilding.hpp"
#include "b17/errors.hpp"
#include "b17/kit/law_tester.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "grading/examination.hpp"
#include "grading/judge.hpp"
#include "grading/proofs.hpp"
#include "laws/absurdity.hpp"
#include "laws/claim.hpp"
#include "runs/harness.hpp"

namespace b17::referee {
namespace {

constexpr std::uint64_t kClaimSteps = 20'000'000;

Grade refusal_of_claim(std::string reason) {
  return {.verdict = "challenge_refused", .reason = std::move(reason)};
}

class Ruling {
 public:
  Ruling(Pipeline& pipeline, const Task& task, LawClaim claim, unsigned jobs)
      : pipeline_(pipeline), task_(task), claim_(std::move(claim)), jobs_(jobs) {}

  // In `proof-only` the code is the task's, so a run of it can settle the matter. Otherwise only
  // the specs' contracts are known, and the laws must fail for every def that meets them.
  Grade without_proof() const {
    if (std::optional<Grade> grade = by_running(as_posed(task_.mode))) return std::move(*grade);
    const ModulePtr module = as_posed(GradingMode::CodeAndProof);
    LawTester reader(pipeline_, module);
    const Absurdity absurdity = state_absurdity(pipeline_, *module, instances(*module, reader));
    Grade grade = by_proving(absurdity);
    if (grade.verdict == "challenge_refused") {
      grade.reason = fmt::format(
          "`false` is not proved from {} and the specs' contracts; give the `input` at which each "
          "law goes wrong, or name a lemma of your own as the `proof`",
          names());
    }
    return grade;
  }

  Grade with_proof(const Submission& submission) const {
    const Rebuilt rebuilt = rebuild(pipeline_, task_, submission);
    Diagnostics errors = rebuilt.diagnostics;
    Grade grade = rebuilt.module ? by_proving({rebuilt.module, &proof_in(*rebuilt.module)}, &errors)
                                 : refusal_of_claim("");
    for (const Diagnostic& error : errors)
      grade.diagnostics.push_back(located(task_, rebuilt, error));
    if (grade.reason.empty()) grade.reason = first_error(grade.diagnostics);
    return grade;
  }

 private:
  ModulePtr as_posed(GradingMode mode) const {
    Task task = task_;
    task.mode = mode;
    const Rebuilt rebuilt = rebuild(pipeline_, task, empty_submission(task));
    if (rebuilt.module) return rebuilt.module;
    throw UsageError("the task fails `check` without its defs: " +
                     rebuilt.diagnostics.front().message);
  }

  std::vector<LawInstance> instances(const Module& module, LawTester& reader) const {
    std::vector<LawInstance> all;
    for (const LawClaim::Law& law : claim_.laws) {
      LawInstance& instance = all.emplace_back(module.find(law.item->name));
      if (!law.input) continue;
      Values& arguments = instance.arguments.emplace();
      for (const Variable* parameter : instance.law->parameters) {
        arguments.push_back(reader.read_argument(*parameter, law.input->at(arguments.size())));
      }
    }
    return all;
  }

  std::optional<Grade> by_running(const ModulePtr& module) const {
    LawTester tester(pipeline_, module);
    for (const auto& [law, arguments] : instances(*module, tester)) {
      if (!arguments) continue;
      const LawTester::Result result = tester.test(*law, *arguments, kClaimSteps);
      const std::string call = call_text(*module, *law, *arguments);
      if (result.admitted == Truth::False) {
        return refusal_of_claim(fmt::format("`{}` does not meet the law's `requires`", call));
      }
      // A run says nothing of whether several laws contradict each other.
      if (claim_.laws.size() > 1 || result.holds == Truth::Unknown) continue;
      if (result.holds == Truth::True) return refusal_of_claim(fmt::format("`{}` is true", call));
      return upheld(
          "run", fmt::format("`{}` is false: a run breaks `{}`", call, brief(show(result.broken))));
    }
    return std::nullopt;
  }

  const Item& proof_in(const Module& module) const {
    std::vector<const Item*> lemmas = items_to_prove(module);
    std::erase_if(lemmas, [](const Item* item) { return item->kind != Kind::Lemma; });
    const Item& proof = lemma_called(lemmas, claim_.proof.value());
    const bool ensures_false =
        std::ranges::count(proof.postconditions, Kind::False, &Term::kind) > 0;
    if (!ensures_false || !proof.parameters.empty() || !proof.preconditions.empty()) {
      throw UsageError(fmt::format(
          "`{}` must have no parameter and no `requires`, and must ensure `false`", proof.name));
    }
    return proof;
  }

  bool is_challenged(const Item& item) const {
    return item.kind == Kind::Lemma && std::ranges::any_of(claim_.laws, [&](const auto& law) {
             return law.item->name == item.name;
           });
  }

  // All that the lemma rests on must be proved, but for the challenged laws and the task's specs.
  std::vector<const Item*> to_prove(const Absurdity& absurdity) const {
    const auto is_assumed = [this](const Item& item) { return is_challenged(item); };
    std::set<const Item*> reached = reached_from(*absurdity.lemma, is_assumed);
    reached.insert(absurdity.lemma);
    std::vector<const Item*> items = items_to_prove(*absurdity.module);
    std::erase_if(items,
                  [&](const Item* item) { return !reached.contains(item) || is_assumed(*item); });
    const std::vector<const Item*> specs = task_.specs();
    std::erase_if(items, [&](const Item* item) {
      if (item->kind != Kind::Spec) return false;
      const bool is_posed = std::ranges::count(specs, item->name, &Item::name) > 0;
      if (is_posed && item->def && task_.mode == GradingMode::CodeAndProof) {
        throw UsageError(fmt::format(
            "the proof rests on your def of `{}`, and another might keep the laws; leave it out",
            item->name));
      }
      if (!is_posed && lacks_def(*item)) {
        throw UsageError(fmt::format("the proof rests on `{}`, which has no def", item->name));
      }
      return lacks_def(*item);
    });
    return items;
  }

  // A refusal has no reason yet. The verifier's diagnostics give it, if the submitter wrote the
  // lemma that they are about.
  Grade by_proving(const Absurdity& absurdity, Diagnostics* diagnostics = nullptr) const {
    VerifyRequest request = strict_request(jobs_);
    request.items = to_prove(absurdity);
    request.explain = diagnostics != nullptr;
    Verification verification = pipeline_.get<Verifier>().verify(absurdity.module, request);
    if (diagnostics != nullptr) *diagnostics = std::move(verification.diagnostics);
    if (!std::ranges::all_of(verification.goals, is_trusted)) {
      return {.verdict = "untrusted", .reason = std::string(kSolverMishap)};
    }
    const auto is_proved = [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; };
    if (verification.goals.empty() || !std::ranges::all_of(verification.goals, is_proved)) {
      return refusal_of_claim("");
    }
    const bool is_of_the_code = claim_.proof && task_.mode == GradingMode::ProofOnly;
    return upheld("proof", fmt::format("`false` is proved from {}, {}", names(),
                                       is_of_the_code ? "given the task's code"
                                                      : "for any defs that meet the specs"));
  }

  std::string names() const {
    std::vector<std::string> quoted;
    quoted.reserve(claim_.laws.size());
    for (const LawClaim::Law& law : claim_.laws)
      quoted.push_back(fmt::format("`{}`", law.item->name));
    return join(quoted, " and ");
  }

  Grade upheld(std::string_view evidence, std::string reason) const {
    json::array laws;
    for (const LawClaim::Law& law : claim_.laws) {
      laws.push_back(json::object{{"law", law.item->name}, {"spec_hash", law.item->spec_hash}});
      if (law.input) laws.back().as_object()["input"] = json_strings(*law.input);
    }
    json::object challenge{{"version", 1}, {"kind", claim_.kind}};
    if (laws.size() == 1) {
      challenge.insert(laws.front().as_object().begin(), laws.front().as_object().end());
    } else {
      challenge["laws"] = std::move(laws);
    }
    if (claim_.proof) challenge["proof"] = *claim_.proof;
    challenge["shown_by"] = evidence;
    return {
        .verdict = "task_broken", .reason = std::move(reason), .challenge = std::move(challenge)};
  }

  Pipeline& pipeline_;
  const Task& task_;
  LawClaim claim_;
  unsigned jobs_;
};

}  // namespace

Grade rule_on_laws(Pipeline& pipeline, const Task& task, const Submission& submission,
                   const json::object& challenge, unsigned jobs) {
  // A stage that the pipeline lacks is the grader's mistake, and must not pass for the submitter's.
  pipeline.get<Evaluator>();
  pipeline.get<Verifier>();
  try {
    LawClaim claim = read_law_claim(task, challenge);
    const bool has_proof = claim.proof.has_value();
    const Ruling ruling(pipeline, task, std::move(claim), jobs);
    return has_proof ? ruling.with_proof(submission) : ruling.without_proof();
  } catch (const UsageError& error) {
    return refusal_of_claim(error.what());
  }
}

}  // namespace b17::referee
