#include "grading/judge.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "assembly/assembly.hpp"

namespace b17::referee {
namespace {

class Judge final : public Referee {
 public:
  explicit Judge(Pipeline& pipeline) : pipeline_(pipeline) {}

  Judgement assemble(const Target& task, std::string_view submission, GradingMode mode) override {
    const ModulePtr frozen = load_task(pipeline_, task, mode);
    Assembly assembly = referee::assemble(pipeline_, *frozen, submission, mode, task.source->name,
                                          frozen->used_trees());
    return {.standing = assembly.standing,
            .assembled = std::move(assembly.source),
            .module = std::move(assembly.module),
            .diagnostics = std::move(assembly.diagnostics)};
  }

  Judgement judge(const Target& task, std::string_view submission,
                  const JudgeRequest& request) override {
    Judgement judgement = assemble(task, submission, request.mode);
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
    return judgement;
  }

 private:
  Pipeline& pipeline_;
};

}  // namespace

VerifyRequest strict_request(unsigned jobs) {
  return {.solving = {.jobs = jobs, .use_cache = false}, .seeds = kSeeds};
}

std::shared_ptr<Referee> make_referee(Pipeline& pipeline) {
  return std::make_shared<Judge>(pipeline);
}

}  // namespace b17::referee
