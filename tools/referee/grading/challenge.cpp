#include "grading/challenge.hpp"

#include <utility>

#include "b17/kit/roles/workbench.hpp"
#include "grading/judge.hpp"

namespace b17::referee {
namespace {

// The workbench says what is wrong with a challenge that names no spec of any member.
const ModulePtr& challenged_module(const Task& task, const json::value& claim) {
  const json::value* name = claim.is_object() ? claim.as_object().if_contains("spec") : nullptr;
  if (name != nullptr && name->is_string()) {
    for (const Task::Member& member : task.members) {
      const Item* item = member.module->find(name->as_string());
      if (item != nullptr && item->origin == Origin::Own) return member.module;
    }
  }
  return task.members.back().module;
}

}  // namespace

Grade judge_challenge(Pipeline& pipeline, const Task& task, const std::string& text,
                      unsigned jobs) {
  json::value claim;
  try {
    claim = parse_json(text, "the challenge");
  } catch (const UsageError& error) {
    return {.verdict = "challenge_refused", .reason = error.what()};
  }
  ChallengeRuling ruling = pipeline.get<Workbench>().recheck(challenged_module(task, claim), claim,
                                                             strict_request(jobs).solving);
  if (!ruling.upheld) return {.verdict = "challenge_refused", .reason = std::move(ruling.reason)};
  return {.verdict = "task_broken",
          .reason = std::move(ruling.reason),
          .challenge = std::move(ruling.challenge)};
}

}  // namespace b17::referee
