#include "proofs/prover.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <string>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/dependencies.hpp"
#include "b17/kit/roles/repairer.hpp"
#include "b17/stages/lowering.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/log.hpp"
#include "b17/views.hpp"
#include "protocol/params.hpp"

namespace b17::lsp {
namespace {

// The verifier holds each query to its own limits.
constexpr WorkerLimits kNoLimits{.timeout = std::chrono::hours(24)};

// For each item, whether it is proved, given that those which it names are.
json::array verdicts_of(const std::vector<const Item*>& items, const Verification& verification) {
  std::set<const Item*> failed;
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict != Verdict::Proved) failed.insert(goal.site.item);
  }
  for (const Item* item : items) {
    if (lacks_def(*item)) failed.insert(item);
  }
  // A failure that can't be laid on one item counts against all.
  const auto has_failed = [&](const Item* item) { return failed.contains(item); };
  const bool is_explained = verification.verified || std::ranges::any_of(items, has_failed);
  json::array verdicts;
  for (const Item* item : items) verdicts.emplace_back(is_explained && !has_failed(item));
  return verdicts;
}

bool has_failing_run(const Diagnostic& diagnostic) {
  return diagnostic.proof && diagnostic.proof->status == "refuted";
}

Outcome read_outcome(const Task& task, const Step& step, const WorkerReply& reply) {
  Outcome outcome{task, {step.items.begin(), step.items.end()}};
  if (reply.end != WorkerReply::End::Served) {
    const Span& name = view::Item(step.items.front()->declaration).name.span();
    outcome.findings.push_back({.extent = step.is_own() ? Extent{name.begin, name.end} : Extent(),
                                .message = "the verifier failed: " + reply.bytes});
    return outcome;
  }
  const json::object answer = parse_json(reply.bytes, "the verifier's answer").as_object();
  for (std::size_t at = 0; at < step.items.size(); ++at) {
    if (array_in(answer, "proved").at(at).as_bool()) outcome.unproved.erase(step.items[at]);
  }
  outcome.is_refuted = answer.at("refuted").as_bool();
  outcome.findings = unpack_findings(array_in(answer, "findings"));
  return outcome;
}

}  // namespace

Prover::Prover(Pipeline& pipeline, SolvingOptions solving)
    : pipeline_(pipeline), solving_(std::move(solving)) {}

// Once here, and not in every worker. None of this opens the cache, which must not cross a fork.
void Prover::load_stages() {
  if (std::exchange(has_stages_, true)) return;
  try {
    pipeline_.find<Verifier>();
    pipeline_.find<Lowerer>();
    pipeline_.find<GoalGenerator>();
    pipeline_.find<Settler>();
    pipeline_.find<Evaluator>();
    for (Solver* solver : pipeline_.all<Solver>()) solver->fingerprint();
  } catch (const UsageError& error) {
    log_warning(error.what());  // the worker meets it again, and shows it on the item
  }
}

void Prover::start(const std::shared_ptr<Analysis>& analysis, const Task& task) {
  load_stages();
  if (analysis != analysis_) {
    stop();
    analysis_ = analysis;
    worker_.emplace([this](std::string_view request) { return serve(request); }, kNoLimits, 1U);
  }
  worker_->submit(one_line_json(json::object{
      {"step", task.step}, {"full", task.effort == Effort::Full}, {"repairs", task.repairs}}));
  task_ = task;
}

const Analysis* Prover::collect() {
  const auto reply = task_ ? worker_->poll(std::chrono::milliseconds(0)) : std::nullopt;
  if (!reply) return nullptr;
  const Task task = *std::exchange(task_, std::nullopt);
  Agenda& agenda = analysis_->agenda;
  agenda.record(read_outcome(task, agenda.steps().at(task.step), *reply));
  return analysis_.get();
}

void Prover::stop() {
  if (worker_) worker_->abandon();
  worker_.reset();
  task_.reset();
  analysis_.reset();
}

std::string Prover::serve(std::string_view request) const {
  const json::object task = parse_json(request, "the task").as_object();
  const Step& step =
      analysis_->agenda.steps().at(static_cast<std::size_t>(integer_in(task, "step")));
  const VerifyRequest proving{.solving = solving_,
                              .items = step.items,
                              .explain = step.is_own(),
                              .effort = task.at("full").as_bool() ? Effort::Full : Effort::Quick,
                              .every_goal = false};
  Verification verification = pipeline_.get<Verifier>().verify(analysis_->checked.module, proving);
  const json::array verdicts = verdicts_of(step.items, verification);
  if (!step.is_own()) verification.diagnostics.clear();
  if (task.at("repairs").as_bool() && !verification.verified) {
    if (auto* repairer = pipeline_.find<Repairer>()) repairer->repair_proofs(proving, verification);
  }
  const Diagnostics& diagnostics = verification.diagnostics;
  return one_line_json(
      json::object{{"proved", verdicts},
                   {"refuted", std::ranges::any_of(diagnostics, has_failing_run)},
                   {"findings", pack_findings(findings_of(diagnostics, analysis_->source()))}});
}

}  // namespace b17::lsp
