#include "grading/challenge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "b17/kit/roles/workbench.hpp"
#include "grading/judge.hpp"
#include "laws/claim.hpp"
#include "laws/ruling.hpp"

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

Grade judge_challenge(Pipeline& pipeline, const Task& task, const Submission& submission,
                      unsigned jobs) {
  json::value claim;
  try {
    claim = parse_json(submission.challenge.value(), "the challenge");
  } catch (const UsageError& error) {
    return {.verdict = "challenge_refused", .reason = error.what()};
  }
  if (is_about_laws(claim))
    return rule_on_laws(pipeline, task, submission, claim.get_object(), jobs);
  const ModulePtr module = challenged_module(task, claim);
  ChallengeRuling ruling =
      pipeline.get<Workbench>().recheck(module, claim, strict_request(jobs).solving);
  if (!ruling.upheld) return {.verdict = "challenge_refused", .reason = std::move(ruling.reason)};
  return {.verdict = "task_broken",
          .reason = std::move(ruling.reason),
          .challenge = std::move(ruling.challenge)};
}

bool is_challenged(const json::value& record, const json::object& challenge) {
  if (const json::value* laws = challenge.if_contains("laws")) {
    return std::ranges::any_of(laws->as_array(), [&](const json::value& law) {
      return is_challenged(record, law.as_object());
    });
  }
  if (challenge.at("spec_hash") != record.at("spec_hash")) return false;
  if (const json::value* law = challenge.if_contains("law")) return *law == record.at("name");
  // The workbench knows a spec by its name within its module.
  const std::string_view name = record.at("name").as_string();
  return challenge.at("spec").as_string() == name.substr(name.rfind('.') + 1);
}

}  // namespace b17::referee
