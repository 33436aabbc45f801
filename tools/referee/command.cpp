// `b17c grade`. A worker does all that looks at a program, in three requests. Each answer gives
// enough to print an `untrusted` result, should the next one never come.
#include "command.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/kit/limits.hpp"
#include "b17/kit/shard_file.hpp"
#include "b17/support/descriptor.hpp"
#include "b17/support/files.hpp"
#include "grading/grading.hpp"
#include "grading/supervisor.hpp"

namespace b17::referee {
namespace {

constexpr std::int64_t kDefaultSeconds = 600;
constexpr std::int64_t kDefaultMebibytes = 4096;
constexpr std::int64_t kMebibytesForEachJob = 512;

constexpr std::string_view kRead = "read";
constexpr std::string_view kAssemble = "assemble";
constexpr std::string_view kJudge = "judge";

// What a shard puts for each unit when it has passed a limit.
constexpr std::string_view kStoppedKey = "stopped";

// `{text, exit}`.
json::value printed(const Invocation& invocation, const Grade& grade, const json::object& context) {
  const bool as_text = invocation.text("format") == "text";
  return json::object{
      {"text", as_text ? to_text(grade) : pretty_json(to_json(grade, context), 2) + '\n'},
      {"exit", static_cast<int>(exit_for(grade))}};
}

std::optional<std::string> why_a_shard_stopped(const Invocation& invocation) {
  if (invocation.merged == nullptr) return std::nullopt;
  for (const json::value& result : invocation.merged->results) {
    const json::value* cause =
        result.is_object() ? result.as_object().if_contains(kStoppedKey) : nullptr;
    if (cause != nullptr) return std::string(cause->as_string());
  }
  return std::nullopt;
}

// The worker's side.
class GradingWorker {
 public:
  GradingWorker(const Invocation& invocation, RunLimits limits, bool reads_input)
      : invocation_(invocation),
        limits_(limits),
        input_(reads_input ? read_source("-") : nullptr) {}

  json::value serve(std::string_view request, Progress& progress) {
    if (request == kRead) return read(progress);
    if (!grading_) throw Fault("the process that was grading has gone");
    if (request == kAssemble) return units_ = grading_->assemble();
    Work work(invocation_, grading_->inputs_digest(), units_);
    grading_->do_share(work);
    if (!work.is_shard())
      return printed(invocation_, grading_->conclude(work), grading_->context());
    json::array results(units_);
    for (std::size_t unit = 0; unit < units_; ++unit) {
      if (work.is_mine(unit)) results[unit] = work.get(unit);
    }
    return results;
  }

 private:
  json::value read(Progress& progress) {
    if (input_) restore_standard_input();
    const Grading& grading = grading_.emplace(invocation_, limits_, progress);
    return json::object{{"context", grading.context()},
                        {"specs", grading.unjudged(Kind::Spec)},
                        {"lemmas", grading.unjudged(Kind::Lemma)},
                        {"externs", grading.posed_externs()},
                        {"inputs", grading.inputs_digest()}};
  }

  // A worker has none of its own.
  void restore_standard_input() const {
    const Descriptor copy(::memfd_create("standard input", MFD_CLOEXEC));
    if (!copy || !write_fully(copy.number(), input_->text) ||
        ::lseek(copy.number(), 0, SEEK_SET) != 0 || ::dup2(copy.number(), STDIN_FILENO) < 0) {
      fail_with_errno("keep", "standard input");
    }
  }

  const Invocation& invocation_;
  RunLimits limits_;
  SourcePtr input_;
  std::optional<Grading> grading_;
  std::size_t units_ = 0;
};

Exit supervise(const Invocation& invocation, Supervisor& supervisor) {
  const json::value subject =
      supervisor.ask(kRead).value_or(json::object{{"context", Grading::unread_context(invocation)},
                                                  {"specs", json::array()},
                                                  {"lemmas", json::array()},
                                                  {"externs", json::array()},
                                                  {"inputs", ""}});
  const auto units = supervisor.ask(kAssemble).value_or(0).to_number<std::size_t>();
  std::optional<std::string> cause = why_a_shard_stopped(invocation);
  std::optional<json::value> result = cause ? std::nullopt : supervisor.ask(kJudge);
  if (!result && !cause) cause = supervisor.cause();

  if (invocation.has(kShardFlag)) {
    Work work(invocation, std::string(subject.at("inputs").as_string()), units);
    for (std::size_t unit = 0; unit < units; ++unit) {
      work.put(unit, cause ? json::object{{kStoppedKey, *cause}} : result->at(unit));
    }
    work.print_shard();
    return Exit::Success;
  }
  if (cause) {
    const Grade grade{.verdict = "untrusted",
                      .reason = *cause,
                      .specs = subject.at("specs").as_array(),
                      .lemmas = subject.at("lemmas").as_array(),
                      .externs = subject.at("externs").as_array()};
    result = printed(invocation, grade, subject.at("context").as_object());
  }
  write_stdout(result->at("text").as_string());
  return static_cast<Exit>(result->at("exit").to_number<int>());
}

Exit run_grade(const Invocation& invocation, RunLimits limits) {
  invocation.choice("format", {"json", "text"});
  const auto from_input =
      std::ranges::count(invocation.arguments, "-") + (invocation.text("reference") == "-" ? 1 : 0);
  if (from_input > 1) throw UsageError("give - (standard input) only once");
  if (is_within(invocation.pipeline.path(), invocation.arguments[1])) {
    throw UsageError(fmt::format(
        "the pipeline {} is in the submission; grade with one that the submitter can't write to",
        invocation.pipeline.path()));
  }
  const WorkerLimits overall =
      read_limits(invocation, kDefaultSeconds,
                  std::max(kDefaultMebibytes, kMebibytesForEachJob * invocation.jobs));
  GradingWorker worker(invocation, limits, from_input == 1);
  Supervisor supervisor(
      [&](std::string_view request, Progress& progress) { return worker.serve(request, progress); },
      overall);
  return supervise(invocation, supervisor);
}

}  // namespace

Command grade_command(RunLimits limits) {
  return {.name = "grade",
          .arguments = "TASK SUBMISSION",
          .flags = {{"mode", "code-and-proof|proof-only",
                     "with proof-only, the task's runtime code is frozen too"},
                    {"reference", "PATH",
                     "a solution to compare steps with (default: the task's own defs)"},
                    {"recheck", "", "every proof must also be checked again, as by `b17c recheck`"},
                    {"lean", "", "and then by Lean's kernel"},
                    {"format", "json|text", "how the result is printed"},
                    {"timeout", "SECONDS", "for all of the grading; 600 unless given"},
                    {"memory", "MIB", "likewise; 4096, or 512 for each job if that is more"},
                    shard_flag()},
          .run = [limits](const Invocation& invocation) { return run_grade(invocation, limits); }};
}

}  // namespace b17::referee
