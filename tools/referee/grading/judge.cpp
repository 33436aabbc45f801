#include "grading/judge.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "assembly/assembly.hpp"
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
    weigh_panics(frozen, request, judgement);
    return judgement;
  }

 private:
  Judgement assemble_on(const Module& task, std::string_view submission, GradingMode mode) {
    Assembly assembly = join_submission(pipeline_, task, submission, mode, task.source()->name);
    check_assembly(pipeline_, &task, mode, task.used_trees(), assembly);
    return {.standing = assembly.standing,
            .assembled = std::move(assembly.source),
            .module = std::move(assembly.module),
            .diagnostics = std::move(assembly.diagnostics)};
  }

  void weigh_panics(const ModulePtr& task, const JudgeRequest& request, Judgement& judgement) {
    const ModulePtr& reference = request.reference ? request.reference : task;
    VerifyRequest proving = strict_request(request.jobs);
    proving.explain = request.explain;
    for (const Item* spec : task->own_items()) {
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
