// `b17c grade`.
#include "command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assembly/frozen.hpp"
#include "assembly/locations.hpp"
#include "assembly/submission.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/versions.hpp"
#include "grading/challenge.hpp"
#include "grading/examination.hpp"
#include "grading/judge.hpp"

namespace b17::referee {
namespace {

GradingMode mode_of(const Invocation& invocation) {
  const bool proof_only =
      invocation.choice("mode", {"code-and-proof", "proof-only"}) == "proof-only";
  return proof_only ? GradingMode::ProofOnly : GradingMode::CodeAndProof;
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

class Grading {
 public:
  Grading(const Invocation& invocation, RunLimits limits)
      : invocation_(invocation),
        pipeline_(invocation.pipeline),
        limits_(limits),
        task_(pipeline_, invocation.arguments[0], mode_of(invocation)),
        reference_(load_reference()),
        submission_(read_submission(task_, invocation.arguments[1])) {}

  // Nothing in a shard, which has printed its file by then.
  std::optional<Grade> run() {
    if (!submission_.challenge) rebuilt_ = rebuild(pipeline_, task_, submission_.texts);
    std::optional<Examination> examination;
    if (rebuilt_.module && submission_.refusals.empty()) {
      examination.emplace(pipeline_, task_, rebuilt_, reference_, limits_);
    }
    Work work(invocation_, sha256(one_line_json(context()) + digest_of(*reference_)),
              examination ? examination->units() : 0);
    if (examination && invocation_.merged == nullptr) examination->do_share(work, invocation_.jobs);
    if (work.is_shard()) {
      work.print_shard();
      return std::nullopt;
    }
    if (examination) return examination->conclude(work);
    Grade grade = submission_.challenge && submission_.refusals.empty()
                      ? judge_challenge(pipeline_, task_, *submission_.challenge, invocation_.jobs)
                      : refuse();
    list_unjudged(grade);
    return grade;
  }

  json::object context() const {
    json::array solvers;
    for (const Solver* solver : pipeline_.all<Solver>()) solvers.emplace_back(solver->version());
    std::vector<std::string> submitted = submission_.texts;
    if (submission_.challenge) submitted.push_back(*submission_.challenge);
    return {{"mode", task_.mode == GradingMode::ProofOnly ? "proof-only" : "code-and-proof"},
            {"task_sha256", digest_of(*task_.whole)},
            {"submission_sha256", digest_of(submitted)},
            {"ignored", json_strings(submission_.ignored)},
            {"b17c", kToolchainVersion},
            {"solvers", std::move(solvers)},
            {"seeds", kSeeds}};
  }

 private:
  ModulePtr load_reference() const {
    const std::optional<std::string> path = invocation_.text("reference");
    if (!path) return task_.whole;
    Submission reference = read_submission(task_, *path);
    Diagnostics errors = std::move(reference.refusals);
    Rebuilt rebuilt = rebuild(pipeline_, task_, reference.texts);
    if (errors.empty()) errors = std::move(rebuilt.diagnostics);
    if (errors.empty() && rebuilt.standing == Standing::Unproved) return rebuilt.module;
    throw UsageError(fmt::format("the reference {} does not fit the task: {}", *path,
                                 errors.empty() ? "a spec has no def" : errors.front().message));
  }

  Grade refuse() const {
    Grade grade{.verdict = "refused"};
    for (const Diagnostics* diagnostics : {&submission_.refusals, &rebuilt_.diagnostics}) {
      for (const Diagnostic& diagnostic : *diagnostics) {
        grade.diagnostics.push_back(placed(task_, rebuilt_, diagnostic));
      }
    }
    if (submission_.refusals.empty() && rebuilt_.diagnostics.front().code != kFrozenCode) {
      grade.verdict = "rejected";
    }
    grade.reason = first_error(grade.diagnostics);
    return grade;
  }

  void list_unjudged(Grade& grade) const {
    for (const Item* spec : task_.specs()) {
      json::object entry = identify(*spec, task_.file_of(*spec->declaration.tree().source()), true);
      const bool broken =
          grade.challenge.is_object() && grade.challenge.at("spec").as_string() == spec->name;
      entry["status"] = broken ? "broken" : "unjudged";
      grade.specs.push_back(std::move(entry));
    }
  }

  const Invocation& invocation_;
  Pipeline& pipeline_;
  RunLimits limits_;
  Task task_;
  ModulePtr reference_;
  Submission submission_;
  Rebuilt rebuilt_;
};

Exit run_grade(const Invocation& invocation, RunLimits limits) {
  const bool as_text = invocation.choice("format", {"json", "text"}) == "text";
  if (std::ranges::count(invocation.arguments, "-") +
          (invocation.text("reference") == "-" ? 1 : 0) >
      1) {
    throw UsageError("give - (standard input) only once");
  }
  if (is_within(invocation.pipeline.path(), invocation.arguments[1])) {
    throw UsageError(fmt::format(
        "the pipeline {} is in the submission; grade with one that the submitter can't write to",
        invocation.pipeline.path()));
  }
  Grading grading(invocation, limits);
  const std::optional<Grade> grade = grading.run();
  if (!grade) return Exit::Success;
  write_stdout(as_text ? to_text(*grade)
                       : pretty_json(to_json(*grade, grading.context()), 2) + '\n');
  return exit_for(*grade);
}

}  // namespace

Command grade_command(RunLimits limits) {
  return {.name = "grade",
          .arguments = "TASK SUBMISSION",
          .flags = {{"mode", "code-and-proof|proof-only",
                     "with proof-only, the task's runtime code is frozen too"},
                    {"reference", "PATH",
                     "a solution to compare steps with (default: the task's own defs)"},
                    {"format", "json|text", "how the result is printed"},
                    shard_flag()},
          .run = [limits](const Invocation& invocation) { return run_grade(invocation, limits); }};
}

}  // namespace b17::referee
