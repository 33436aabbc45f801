#include "reward.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "b17/kit/callees.hpp"
#include "b17/kit/roles/guide.hpp"
#include "b17/support/text.hpp"
#include "fences.hpp"
#include "records.hpp"

namespace b17::gym {
namespace {

constexpr double kNothing = 0;
constexpr double kParses = 0.05;
constexpr double kReachesProof = 0.20;
constexpr double kAllParts = 0.30;
constexpr double kVerified = 0.80;
constexpr double kVerifiedAndRight = 0.90;

// One for each posed clause, then one for all other goals. Counting goals instead would pay for
// padding, and a clause is worth nothing from code that may crash or never return.
std::vector<bool> parts_earned(const Item& spec, const Verification& verification) {
  const std::vector<Term>& clauses = spec.postconditions;
  const std::vector<const Item*> code = with_callees(spec);
  std::vector<bool> parts(clauses.size() + 1, true);
  for (const GoalResult& goal : verification.goals) {
    if (goal.in_closure) continue;
    const GoalSite& site = goal.site;
    const auto clause =
        site.family == Family::Post ? std::ranges::find(clauses, site.clause) : clauses.end();
    parts[static_cast<std::size_t>(clause - clauses.begin())] = false;
    if (site.runtime && std::ranges::count(code, site.item) != 0) parts.assign(parts.size(), false);
  }
  return parts;
}

void reward_parts(const Task& task, const Judgement& judgement, Score& score) {
  const Item* spec = judgement.module->find(task.spec_name);
  if (spec == nullptr) throw Fault("the referee's module lacks the task's spec");
  std::vector<bool> parts = parts_earned(*spec, judgement.verification.value());
  if (judgement.may_panic) parts.assign(parts.size(), false);
  const auto earned = static_cast<double>(std::ranges::count(parts, true));
  score.reward = rounded(kReachesProof + kAllParts * earned / static_cast<double>(parts.size()), 6);
  score.parts = json::array(parts.cbegin(), parts.cend());
}

void reward_runs(const Marks& marks, Score& score) {
  json::object& triage = score.triage.emplace_object();
  score.parts = nullptr;
  score.reward = kVerifiedAndRight;
  if (marks.worst == Mark::Right) return;
  score.reward = marks.worst >= Mark::Faulted ? kNothing : kVerified;
  const auto note = [&](std::string_view key, std::size_t count) {
    if (count > 0) triage[key] = count;
  };
  note("discrepancy", marks.count(Mark::Wrong) + marks.count(Mark::Faulted));
  note("limit", marks.count(Mark::Limit));
  note("undecided", marks.count(Mark::Undecided));
  triage["detail"] = marks.detail;
}

std::string why_untrusted(const Judgement& judgement) {
  std::string cause = "the verifier's run can't be trusted";
  const auto is_mishap = [](const Diagnostic& diagnostic) {
    return diagnostic.proof &&
           (diagnostic.proof->status == "error" || diagnostic.proof->status == "disputed");
  };
  const Diagnostics& all = judgement.diagnostics;
  if (all.empty()) return cause;
  const auto mishap = std::ranges::find_if(all, is_mishap);
  const Diagnostic& shown = mishap == all.end() ? all.front() : *mishap;
  return fmt::format("{}: {}", cause, shorten(readable_message(shown), 400));
}

Score score_code(Gym& gym, const Task& task, std::string_view code, JudgeRequest request) {
  request.reference = task.solved;
  const Judgement judgement = gym.pipeline.get<Referee>().judge(task.target(), code, request);
  Score score;
  score.parts = json::array();
  switch (judgement.standing) {
    case Standing::Untrusted:
      return Score::fault(why_untrusted(judgement));
    case Standing::Unparsed:
    case Standing::Rejected:
      score.stage = stage::kRejected;
      score.reward = judgement.standing == Standing::Unparsed ? kNothing : kParses;
      break;
    case Standing::NoDef:
      score.stage = stage::kNoDef;
      score.reward = kParses;
      break;
    case Standing::Unproved:
      score.stage = stage::kProofFailed;
      reward_parts(task, judgement, score);
      break;
    case Standing::Verified:
      score.stage = stage::kVerified;
      reward_runs(gym.exam(task).sit(judgement.module, kRewardSteps), score);
      break;
  }
  if (!request.explain) return score;
  if (judgement.assembled) score.program = judgement.assembled->text;
  score.feedback = gym.pipeline.get<Guide>().compact(
      judgement.diagnostics, {.max_chars = kFeedbackChars, .at_least_one = true, .edits = false});
  return score;
}

}  // namespace

Score score_reply(Gym& gym, const Task& task, std::string_view reply, const JudgeRequest& request) {
  const std::optional<std::string> code = last_fence(reply, fence_tag(task));
  Score score(stage::kNoCode,
              fmt::format("The reply has no code in a `{}` fence.\n", fence_tag(task)));
  if (task.is_dafny()) {
    if (code) score = dafny::check_reply(gym.dafny, task.text, *code);
  } else {
    score.reward = kNothing;
    score.parts = json::array();
    if (code) score = score_code(gym, task, *code, request);
    score.inputs_sha256 = gym.exam(task).inputs_sha256();
  }
  if (request.explain) score.code = code;
  return score;
}

}  // namespace b17::gym
