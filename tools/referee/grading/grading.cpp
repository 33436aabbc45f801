#include "grading/grading.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>
#include <vector>

#include "assembly/frozen.hpp"
#include "assembly/locations.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"
#include "b17/versions.hpp"
#include "grading/challenge.hpp"
#include "grading/judge.hpp"
#include "grading/tiers.hpp"

namespace b17::referee {
namespace {

GradingMode mode_of(const Invocation& invocation) {
  const bool proof_only =
      invocation.choice("mode", {"code-and-proof", "proof-only"}) == "proof-only";
  return proof_only ? GradingMode::ProofOnly : GradingMode::CodeAndProof;
}

Tier tier_of(const Invocation& invocation) {
  if (invocation.has("lean")) return Tier::KernelChecked;
  return invocation.has("recheck") ? Tier::CheckedAgain : Tier::SolverTrusted;
}

std::string digest_of(const std::vector<std::string>& texts) {
  std::string digests;
  for (const std::string& text : texts) digests += sha256(text);
  return sha256(digests);
}

std::string digest_of(const Module& module) {
  std::vector<std::string> texts{canonical_text(module.tree().root())};
  for (const TreePtr& used : module.used_trees()) texts.push_back(canonical_text(used->root()));
  return digest_of(texts);
}

std::string_view mode_name(GradingMode mode) {
  return mode == GradingMode::ProofOnly ? "proof-only" : "code-and-proof";
}

}  // namespace

Grading::Grading(const Invocation& invocation, RunLimits limits, Progress& progress)
    : invocation_(invocation),
      pipeline_(invocation.pipeline),
      limits_(limits),
      progress_(progress),
      task_(pipeline_, invocation.arguments[0], mode_of(invocation)),
      reference_(load_reference()),
      submission_(read_submission(task_, invocation.arguments[1])) {
  require_stages_for(pipeline_, tier_of(invocation));
}

json::object Grading::context() const {
  json::array solvers;
  for (const Solver* solver : pipeline_.all<Solver>()) solvers.emplace_back(solver->version());
  std::vector<std::string> submitted = submission_.texts;
  for (const auto& [name, source] : submission_.modules)
    submitted.push_back(name + '\n' + source->text);
  if (submission_.challenge) submitted.push_back(*submission_.challenge);
  json::object context{{"mode", mode_name(task_.mode)},
                       {"task_sha256", digest_of(*task_.whole)},
                       {"submission_sha256", digest_of(submitted)},
                       {"ignored", json_strings(submission_.ignored)},
                       {"b17c", kToolchainVersion},
                       {"solvers", std::move(solvers)},
                       {"seeds", kSeeds}};
  if (const Tier tier = tier_of(invocation_); tier != Tier::SolverTrusted) {
    context["required_tier"] = tier_name(tier);
  }
  return context;
}

json::object Grading::unread_context(const Invocation& invocation) {
  return {{"mode", mode_name(mode_of(invocation))},
          {"task_sha256", nullptr},
          {"submission_sha256", nullptr},
          {"ignored", json::array()},
          {"b17c", kToolchainVersion},
          {"solvers", json::array()},
          {"seeds", kSeeds}};
}

std::string Grading::inputs_digest() const {
  return sha256(one_line_json(context()) + digest_of(*reference_));
}

json::array Grading::unjudged(Kind kind) const {
  json::array records;
  for (const Item* item : task_.posed(kind)) {
    json::object record = identify(*item, task_.file_of(*item->declaration.tree().source()), true);
    record["status"] = "unjudged";
    records.push_back(std::move(record));
  }
  return records;
}

std::size_t Grading::assemble() {
  progress_.begin(Step::Checking);
  if (!submission_.challenge) rebuilt_ = rebuild(pipeline_, task_, submission_);
  if (!rebuilt_.module || !submission_.refusals.empty()) return 0;
  return examination_
      .emplace(pipeline_, task_, rebuilt_, reference_, limits_, tier_of(invocation_), progress_)
      .units();
}

void Grading::do_share(Work& work) const {
  if (examination_ && invocation_.merged == nullptr) examination_->do_share(work, invocation_.jobs);
}

Grade Grading::conclude(const Work& work) const {
  if (examination_) return examination_->conclude(work);
  const bool is_challenge = submission_.challenge && submission_.refusals.empty();
  if (is_challenge) progress_.begin(Step::Proving);
  Grade grade =
      is_challenge ? judge_challenge(pipeline_, task_, submission_, invocation_.jobs) : refuse();
  grade.specs = unjudged(Kind::Spec);
  grade.lemmas = unjudged(Kind::Lemma);
  grade.externs = posed_externs();
  if (!grade.challenge.is_object()) return grade;
  for (json::array* records : {&grade.specs, &grade.lemmas}) {
    for (json::value& record : *records) {
      if (is_challenged(record, grade.challenge.get_object())) record.at("status") = "broken";
    }
  }
  return grade;
}

ModulePtr Grading::load_reference() const {
  const std::optional<std::string> path = invocation_.text("reference");
  if (!path) return task_.whole;
  Submission reference = read_submission(task_, *path);
  Diagnostics errors = std::move(reference.refusals);
  Rebuilt rebuilt = rebuild(pipeline_, task_, reference);
  if (errors.empty()) errors = std::move(rebuilt.diagnostics);
  if (errors.empty() && rebuilt.standing == Standing::Unproved) return rebuilt.module;
  throw UsageError(fmt::format("the reference {} does not fit the task: {}", *path,
                               errors.empty() ? "a spec has no def" : errors.front().message));
}

Grade Grading::refuse() const {
  Grade grade{.verdict = "refused"};
  for (const Diagnostics* diagnostics : {&submission_.refusals, &rebuilt_.diagnostics}) {
    for (const Diagnostic& diagnostic : *diagnostics) {
      grade.diagnostics.push_back(located(task_, rebuilt_, diagnostic));
    }
  }
  if (submission_.refusals.empty() && rebuilt_.diagnostics.front().code != kFrozenCode) {
    grade.verdict = "rejected";
  }
  grade.reason = first_error(grade.diagnostics);
  return grade;
}

}  // namespace b17::referee
