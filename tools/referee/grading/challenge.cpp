#include "grading/challenge.hpp"

#include <fmt/core.h>

#include <utility>

#include "b17/kit/roles/workbench.hpp"
#include "grading/judge.hpp"

namespace b17::referee {
namespace {

// Several B17-2 modules may have a spec of the name, and then `MODULE.NAME` or the hash tells
// which. The workbench says what is wrong with a challenge that names no spec of any member.
ModulePtr challenged_module(const Task& task, json::value& claim) {
  ModulePtr found = task.members.back().module;
  json::value* name = claim.is_object() ? claim.as_object().if_contains("spec") : nullptr;
  if (name == nullptr || !name->is_string()) return found;
  const json::value* hash = claim.as_object().if_contains("spec_hash");
  for (const Task::Member& member : task.members) {
    for (const Item* item : member.module->own_items()) {
      const bool is_qualified = name->as_string() == fmt::format("{}.{}", item->module, item->name);
      if (item->kind != Kind::Spec || (name->as_string() != item->name && !is_qualified)) continue;
      found = member.module;
      *name = item->name;
      if (is_qualified || (hash != nullptr && *hash == json::value(item->spec_hash))) return found;
    }
  }
  return found;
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
  const ModulePtr module = challenged_module(task, claim);
  ChallengeRuling ruling =
      pipeline.get<Workbench>().recheck(module, claim, strict_request(jobs).solving);
  if (!ruling.upheld) return {.verdict = "challenge_refused", .reason = std::move(ruling.reason)};
  return {.verdict = "task_broken",
          .reason = std::move(ruling.reason),
          .challenge = std::move(ruling.challenge)};
}

}  // namespace b17::referee
