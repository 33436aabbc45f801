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
#include "replies.hpp"
#include "repositories.hpp"

namespace b17::gym {
namespace {

constexpr double kNothing = 0;
constexpr double kParses = 0.05;
constexpr double kReachesProof = 0.20;
constexpr double kAllParts = 0.30;
constexpr double kVerified = 0.80;
constexpr double kVerifiedAndRight = 0.90;
constexpr double kWithinItsBound = 1.00;

// One for each posed clause, the `cost` last, then one for all other goals. Counting goals instead
// would pay for padding, and a clause is worth nothing from code that may crash or never return.
std::vector<bool> parts_earned(const Item& spec, const Verification& verification) {
  const std::vector<Term>& clauses = spec.postconditions;
  const std::vector<const Item*> code = with_callees(spec);
  std::vector<bool> parts(clauses.size() + (spec.cost ? 2 : 1), true);
  for (const GoalResult& goal : verification.goals) {
    if (goal.in_closure) continue;
    const GoalSite& site = goal.site;
    const bool is_of_the_code = std::ranges::count(code, site.item) != 0;
    if (site.family == Family::Cost && is_of_the_code && spec.cost) {
      parts[clauses.size()] = false;
      continue;
    }
    const auto clause =
        site.family == Family::Post ? std::ranges::find(clauses, site.clause) : clauses.end();
    parts[clause == clauses.end() ? parts.size() - 1
                                  : static_cast<std::size_t>(clause - clauses.begin())] = false;
    if (site.runtime && is_of_the_code) parts.assign(parts.size(), false);
  }
  return parts;
}

// A repository's parts are its laws.
std::vector<bool> parts_of(const Task& task, const Judgement& judgement) {
  if (task.is_repository()) return judgement.laws;
  const Item* spec = judgement.module->find(task.spec_name);
  if (spec == nullptr) throw Fault("the referee's module lacks the task's spec");
  return parts_earned(*spec, judgement.verification.value());
}

void reward_parts(const Task& task, const Judgement& judgement, Score& score) {
  std::vector<bool> parts = parts_of(task, judgement);
  if (judgement.may_panic) parts.assign(parts.size(), false);
  score.parts = json::array(parts.cbegin(), parts.cend());
  const auto earned = static_cast<double>(std::ranges::count(parts, true));
  const double share = parts.empty() ? 0 : earned / static_cast<double>(parts.size());
  const bool is_empty_handed = judgement.standing == Standing::NoDef && earned == 0;
  score.reward = is_empty_handed ? kParses : rounded(kReachesProof + kAllParts * share, 6);
}

void reward_runs(const Task& task, const Marks& marks, Score& score) {
  json::object& triage = score.triage.emplace_object();
  score.parts = nullptr;
  score.reward = marks.worst == Mark::Right ? kVerifiedAndRight : kVerified;
  // A proved bound says more of speed than any run can.
  if (task.has_cost_bound()) score.reward = kWithinItsBound;
  if (marks.worst >= Mark::Faulted) score.reward = kNothing;
  if (marks.worst == Mark::Right) return;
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

Score score_code(Gym& gym, const Task& task, std::string_view code, const JudgeRequest& request) {
  const Judgement judgement = judge_code(gym.pipeline, task, code, request);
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
      if (task.is_repository()) reward_parts(task, judgement, score);
      break;
    case Standing::Unproved:
      score.stage = stage::kProofFailed;
      reward_parts(task, judgement, score);
      break;
    case Standing::Verified:
      score.stage = stage::kVerified;
      reward_runs(task, gym.exam(task).sit(judgement.module, kRewardSteps), score);
      break;
  }
  if (!request.explain) return score;
  if (judgement.assembled) score.program = judgement.assembled->text;
  if (!judgement.files.empty()) score.program = as_fences(judgement.files);
  score.feedback = gym.pipeline.get<Guide>().compact(
      judgement.diagnostics, {.max_chars = kFeedbackChars, .at_least_one = true, .edits = false});
  return score;
}

}  // namespace

Score score_reply(Gym& gym, const Task& task, std::string_view reply, const JudgeRequest& request) {
  const std::optional<std::string> code = code_in_reply(task, reply);
  Score score(stage::kNoCode,
              fmt::format("The reply has no code in a `{}` fence{}.\n", fence_tag(task),
                          task.is_repository() ? " that has a file's name after its tag" : ""));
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
