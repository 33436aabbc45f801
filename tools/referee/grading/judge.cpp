#include "grading/judge.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assembly/assembly.hpp"
#include "grading/proofs.hpp"
#include "panics/panics.hpp"

namespace b17::referee {
namespace {

class Judge final : public Referee {
 public:
  explicit Judge(Pipeline& pipeline) : pipeline_(pipeline) {}

  Judgement assemble(const Target& task, std::string_view submission, GradingMode mode) override {
    return assemble_on(*load_task(pipeline_, task, mode), submission, mode);
  }

  Judgement judge(const Target& task, std::string_view submission,
                  const JudgeRequest& request) override {
    const ModulePtr frozen = load_task(pipeline_, task, request.mode);
    Judgement judgement = assemble_on(*frozen, submission, request.mode);
    if (judgement.standing != Standing::Unproved) return judgement;
    VerifyRequest proving = strict_request(request.jobs);
    proving.assess = true;
    proving.explain = request.explain;
    Verification verification = pipeline_.get<Verifier>().verify(judgement.module, proving);
    // The level also covers what the module takes from those that it uses.
    if (!verification.trusted || std::ranges::any_of(verification.goals, &GoalResult::stopped)) {
      judgement.standing = Standing::Untrusted;
    } else if (verification.verified && verification.report.value().level == Level::L3) {
      judgement.standing = Standing::Verified;
    }
    judgement.diagnostics = verification.diagnostics;
    judgement.verification = std::move(verification);
    weigh_panics(frozen, frozen->own_items(), request, judgement);
    return judgement;
  }

  PosedProject pose_project(const std::string& path) override {
    const Task task(pipeline_, path, GradingMode::CodeAndProof);
    PosedProject posed{task.whole, task.specs(), task.laws()};
    for (const Task::Member& member : task.members) {
      posed.files.emplace_back(member.file, posed_text(pipeline_, *member.module));
    }
    return posed;
  }

  Judgement assemble_project(const std::string& path, const ProjectFiles& files,
                             GradingMode mode) override {
    return judgement_of(rebuild_from(Task(pipeline_, path, mode), files));
  }

  Judgement judge_project(const std::string& path, const ProjectFiles& files,
                          const JudgeRequest& request) override {
    const Task task(pipeline_, path, request.mode);
    const Rebuilt rebuilt = rebuild_from(task, files);
    Judgement judgement = judgement_of(rebuilt);
    if (!rebuilt.module) return judgement;
    const Proofs proofs = prove_project(task, rebuilt, request, judgement);
    for (const Item* law : task.laws()) {
      judgement.laws.push_back(proofs.stands(*rebuilt.module->find(law->name)));
    }
    if (!proofs.is_trusted()) {
      judgement.standing = Standing::Untrusted;
      return judgement;
    }
    if (judgement.standing == Standing::Unproved && proofs.is_complete()) {
      judgement.standing = Standing::Verified;
    }
    weigh_panics(task.whole, task.specs(), request, judgement);
    return judgement;
  }

 private:
  Rebuilt rebuild_from(const Task& task, const ProjectFiles& files) {
    Submission submission = submission_of(task, files);
    if (submission.refusals.empty()) return rebuild(pipeline_, task, submission);
    return {.standing = Standing::Rejected, .diagnostics = std::move(submission.refusals)};
  }

  static Judgement judgement_of(const Rebuilt& rebuilt) {
    Judgement judgement{
        .standing = rebuilt.standing, .module = rebuilt.module, .diagnostics = rebuilt.diagnostics};
    for (const auto& [source, from] : rebuilt.submitted_from) {
      judgement.files.emplace_back(source->name, source->text);
    }
    return judgement;
  }

  // What rests on a missing def can earn nothing, and failing to prove it would take longest.
  Proofs prove_project(const Task& task, const Rebuilt& rebuilt, const JudgeRequest& request,
                       Judgement& judgement) {
    std::vector<const Item*> items = items_to_prove(*rebuilt.module);
    std::erase_if(
        items, [](const Item* item) { return !lacks_def(*item) && rests_on_missing_def(*item); });
    VerifyRequest proving = strict_request(request.jobs);
    proving.explain = request.explain;
    proving.items = items;
    const Verification& verification =
        judgement.verification.emplace(pipeline_.get<Verifier>().verify(rebuilt.module, proving));
    judgement.diagnostics = verification.diagnostics;
    Proofs proofs;
    auto item = items.begin();
    for (json::object& result : results_by_item(task, rebuilt, items, verification)) {
      proofs.add(**item++, std::move(result));
    }
    return proofs;
  }

  Judgement assemble_on(const Module& task, std::string_view submission, GradingMode mode) {
    Assembly assembly = join_submission(pipeline_, task, submission, mode, task.source()->name);
    check_assembly(pipeline_, &task, mode, task.used_trees(), assembly);
    return {.standing = assembly.standing,
            .assembled = std::move(assembly.source),
            .module = std::move(assembly.module),
            .diagnostics = std::move(assembly.diagnostics)};
  }

  void weigh_panics(const ModulePtr& task, const std::vector<const Item*>& items,
                    const JudgeRequest& request, Judgement& judgement) {
    const ModulePtr& reference = request.reference ? request.reference : task;
    VerifyRequest proving = strict_request(request.jobs);
    proving.explain = request.explain;
    for (const Item* spec : items) {
      if (spec->kind != Kind::Spec || spec->is_extern) continue;
      if (!may_shirk(*judgement.module->find(spec->name))) continue;
      // Until all is proved, a false fact could make any panic seem unreachable.
      if (judgement.standing != Standing::Verified) {
        judgement.may_panic = true;
        return;
      }
      Progress unwatched;
      Harness harness(pipeline_, task, judgement.module, reference, {}, unwatched);
      std::optional<PanicFinding> finding =
          find_forbidden_panic(pipeline_, harness, *spec, proving);
      if (!finding) continue;
      judgement.standing = finding->trusted ? Standing::Unproved : Standing::Untrusted;
      judgement.may_panic = true;
      judgement.diagnostics.push_back(std::move(finding->diagnostic));
    }
  }

  Pipeline& pipeline_;
};

}  // namespace

VerifyRequest strict_request(unsigned jobs) {
  return {.solving = {.jobs = jobs, .use_cache = false}, .seeds = kSeeds};
}

bool is_trusted(const GoalResult& goal) {
  return !goal.stopped && !is_one_of(goal.verdict, Verdict::Disputed, Verdict::Error);
}

std::shared_ptr<Referee> make_referee(Pipeline& pipeline) {
  return std::make_shared<Judge>(pipeline);
}

}  // namespace b17::referee
