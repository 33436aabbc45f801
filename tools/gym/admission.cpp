#include "admission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "b17/kit/roles/referee.hpp"
#include "b17/kit/roles/workbench.hpp"
#include "b17/kit/spelling.hpp"
#include "records.hpp"
#include "replies.hpp"

namespace b17::gym {
namespace {

json::object skipped(std::string_view why) { return {{"pass", false}, {"skipped", why}}; }

bool passes(const json::object& check) { return check.at("pass").as_bool(); }

// `panic` or `diverge` would let a def meet any contract, and a conjunction would hide parts from
// the reward.
json::object check_shape(const Checked& checked, const Item* spec) {
  json::array errors;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    errors.emplace_back(
        fmt::format("{} at {}: {}", diagnostic.code, diagnostic.node, diagnostic.message));
  }
  if (checked.module && spec == nullptr) errors.emplace_back("the module has no spec");
  json::array conjunctions;
  const bool panics = spec != nullptr && (spec->effects.panic || spec->effects.diverge);
  for (const Term clause : spec == nullptr ? std::vector<Term>() : spec->postconditions) {
    // A chain such as `0 <= r < n` is one thought, and its text has no `&&` to split it at.
    const bool is_chain = clause.tree().spelling() == Spelling::Infix &&
                          clause.written().find("&&") == std::string_view::npos;
    if (clause.kind() == Kind::And && !is_chain) conjunctions.emplace_back(show(clause));
  }
  return {{"pass", spec != nullptr && !panics && conjunctions.empty()},
          {"tier0", errors},
          {"panic", panics},
          {"and", conjunctions}};
}

json::object check_meaning(const json::object& vacuity) {
  json::array trivial;
  json::array unjudged;
  for (const json::value& clause : vacuity.at("ensures").as_array()) {
    if (clause.at("trivial").is_null()) unjudged.push_back(clause.at("clause"));
    if (clause.at("trivial") == true) trivial.push_back(clause.at("clause"));
  }
  const json::value& verdict = vacuity.at("requires").at("verdict");
  return {{"pass", verdict.as_string() == "satisfiable" && trivial.empty()},
          {"requires", verdict},
          {"trivial", trivial},
          {"unjudged", unjudged}};
}

// The solution is judged as a reply would be, which shows that the task can be solved as posed.
json::object check_proof(Gym& gym, const Task& task, unsigned jobs) {
  const Judgement judgement =
      judge_code(gym.pipeline, task, task.solution, {.jobs = jobs, .explain = false});
  if (judgement.standing == Standing::Untrusted) {
    throw Fault(fmt::format("a solver failed on `{}`; `b17c verify` says how", task.id));
  }
  json::array failed;
  for (const Diagnostic& diagnostic : judgement.diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    failed.emplace_back(fmt::format("{} at {}", diagnostic.code, diagnostic.node));
  }
  return {{"pass", judgement.standing == Standing::Verified},
          {"goals", judgement.verification ? judgement.verification->goals.size() : 0},
          {"failed", failed}};
}

json::object check_mutants(const Task& task, const json::array& mutants,
                           const json::array& reviewed) {
  std::size_t by_test = 0;
  std::size_t survivors = 0;
  json::array differ;
  bool all_reviewed = true;
  for (const json::value& each : mutants) {
    const json::object& mutant = each.as_object();
    if (optional_text(mutant, "killed") == "test") ++by_test;
    if (!mutant.at("killed").is_null()) continue;
    ++survivors;
    if (field_or_null(mutant, "differs_at").is_null()) continue;
    // The impl hash covers spec and def, so an edit to either voids the review.
    json::object entry{{"impl", task.spec->impl_hash},
                       {"path", mutant.at("path")},
                       {"change", mutant.at("change")}};
    const bool is_reviewed = std::ranges::any_of(reviewed, [&](const json::value& review) {
      return std::ranges::all_of(entry, [&](const auto& field) {
        return field_or_null(review.as_object(), field.key()) == field.value();
      });
    });
    all_reviewed &= is_reviewed;
    entry["differs_at"] = mutant.at("differs_at");
    entry["reviewed"] = is_reviewed;
    differ.push_back(std::move(entry));
  }
  return {{"pass", !mutants.empty() && all_reviewed},
          {"mutants", mutants.size()},
          {"by_test", by_test},
          {"by_verifier", mutants.size() - by_test - survivors},
          {"survivors", survivors},
          {"differ", differ}};
}

json::object check_inputs(Gym& gym, const Task& task) {
  const Exam& exam = gym.exam(task);
  const Marks marks = exam.sit(task.solved, kRewardSteps);
  json::object check{{"pass", marks.worst == Mark::Right},
                     {"kept", exam.drawn()},
                     {"wrong", exam.drawn() - marks.count(Mark::Right)}};
  if (marks.worst != Mark::Right) check["detail"] = marks.detail;
  return check;
}

using Checks = std::array<json::object, 5>;

json::object with_checks(json::object record, const Checks& checks) {
  for (std::size_t at = 0; at < checks.size(); ++at) record[std::to_string(at + 1)] = checks[at];
  record["enters"] = std::ranges::all_of(checks, passes);
  return record;
}

// A law is meant to follow from the defs, and the defs answer to the laws, so only a `requires`
// that nothing meets counts against either, and no def is mutated.
json::object admit_repository(Gym& gym, const Task& task, unsigned jobs) {
  json::array escapes;
  json::array vacuous;
  for (const Item* item : task.posed_items()) {
    if (item->effects.panic || item->effects.diverge) escapes.emplace_back(item->name);
    if (item->preconditions.empty()) continue;
    const json::object vacuity = gym.pipeline.get<Workbench>().vacuity(
        task.solved, *task.solved->find(item->name), {.jobs = jobs, .use_cache = false});
    const json::object& requirement = vacuity.at("requires").as_object();
    const bool is_intended = field_or_null(requirement, "intended") == true;
    if (requirement.at("verdict") == "vacuous" && !is_intended) vacuous.emplace_back(item->name);
  }
  Checks checks{{{{"pass", escapes.empty()}, {"panic", escapes}},
                 {{"pass", vacuous.empty()}, {"vacuous", vacuous}},
                 check_proof(gym, task, jobs),
                 {{"pass", true}, {"skipped", "a repository's defs are not mutated"}},
                 skipped("the solution does not verify")}};
  if (passes(checks[2])) checks[4] = check_inputs(gym, task);
  return with_checks({{"task", task.id}, {"spec_sha256", task.spec_sha256}}, checks);
}

}  // namespace

json::object admit(Gym& gym, const std::string& task_id, const AdmissionOptions& options) {
  if (gym.catalog.is_repository(task_id))
    return admit_repository(gym, gym.catalog.task(task_id), options.jobs);
  const Checked checked = gym.catalog.check(task_id);
  const Item* spec = checked.module ? first_spec(*checked.module) : nullptr;
  json::object record{{"task", task_id}, {"spec_sha256", nullptr}};
  Checks checks;
  checks.fill(skipped(spec == nullptr ? "there is no spec to check" : "the def does not verify"));
  checks[0] = check_shape(checked, spec);
  if (spec != nullptr) {
    const Task& task = gym.catalog.task(task_id);
    const SolvingOptions solving{.jobs = options.jobs, .use_cache = false};
    auto& workbench = gym.pipeline.get<Workbench>();
    record["spec_sha256"] = task.spec_sha256;
    checks[1] = check_meaning(workbench.vacuity(task.solved, *task.spec, solving));
    checks[2] = check_proof(gym, task, options.jobs);
    if (passes(checks[2])) {
      checks[3] = check_mutants(task, workbench.mutants(task.solved, *task.spec, solving),
                                options.reviewed);
      checks[4] = check_inputs(gym, task);
    }
  }
  return with_checks(std::move(record), checks);
}

}  // namespace b17::gym
