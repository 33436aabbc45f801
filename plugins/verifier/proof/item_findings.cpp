// What is said of an item once its goals have climbed: the verdicts, diagnostics and warnings.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "b17/support/text.hpp"
#include "cache/item_memo.hpp"
#include "command/smt_files.hpp"
#include "diagnosis/causes.hpp"
#include "diagnosis/diagnosis.hpp"
#include "proof/item_proof.hpp"

namespace b17::verifier {
namespace {

// As opposed to having one that is brittle or disputed, or a solver that broke.
bool lacks_a_proof(const Judgement& judgement) {
  return judgement.verdict == Verdict::Failed || judgement.verdict == Verdict::Unknown;
}

}  // namespace

// A goal that was left early may well be true, so it gets no diagnostic that would say otherwise.
void ItemProof::set_aside_unpursued() {
  session_.report_progress(open_.size(), 0);
  const bool stopped_early = is_refuted();
  for (const std::uint32_t goal : open_) {
    if (stopped_early && !is_refuted(goal) && judgements_[goal].verdict == Verdict::Unknown)
      unpursued_.insert(goal);
  }
  for (const std::uint32_t goal : unpursued_) judgements_[goal].gave_up_early = true;
}

void ItemProof::weigh_evidence(std::uint32_t goal) {
  Judgement& judgement = judgements_[goal];
  const Evidence& evidence = evidence_.at(goal);
  if (!evidence.broken || unpursued_.contains(goal) || judgement.verdict >= Verdict::Disputed)
    return;
  const std::vector<std::string> provers = prover_.ladder(goal).provers();
  if (provers.empty()) {
    judgement.verdict = Verdict::Failed;
    judgement.gave_up_early = false;
    judgement.detail.clear();
  } else if (evidence.decisive && !shares_its_check(goal)) {
    judgement.verdict = Verdict::Disputed;
    judgement.detail = fmt::format("{} proves it, but a run breaks it", join(provers, ", "));
    judgement.proved_by.clear();
  }
}

// Of the goals with one cause, the first that a run breaks has the most to tell.
void ItemProof::choose_goals_to_diagnose() {
  GoalIndexes lacking;
  for (const std::uint32_t goal : unproved()) {
    if (lacks_a_proof(judgements_[goal])) {
      lacking.push_back(goal);
    } else {
      diagnosed_.try_emplace(goal);
    }
  }
  for (GoalIndexes& group : group_by_cause(runner_.module(), goals_, lacking)) {
    std::erase_if(group, [this](std::uint32_t goal) { return unpursued_.contains(goal); });
    if (group.empty()) continue;
    const auto broken =
        std::ranges::find_if(group, [this](std::uint32_t goal) { return evidence_[goal].broken; });
    const std::uint32_t shown = broken == group.end() ? group.front() : *broken;
    std::erase(group, shown);
    diagnosed_.emplace(shown, std::move(group));
  }
}

Task<> ItemProof::explain_failures() {
  if (!session_.request.explain) co_return;
  const bool is_frugal = is_refuted();
  std::vector<Explainer::Case> cases;
  for (const auto& [goal, others] : diagnosed_) {
    const Judgement& judgement = judgements_[goal];
    if (!lacks_a_proof(judgement)) continue;
    const Evidence& evidence = evidence_[goal];
    // Asking again a solver that hung or ate the memory would only cost as much again.
    cases.push_back({.goal = goal,
                     .solver = prover_.ladder(goal).first_without_proof(),
                     .may_ask = !judgement.stopped,
                     .breaking_input = evidence.broken ? &evidence.counterexample->values : nullptr,
                     .ran_out = judgement.out_of_budget,
                     .is_frugal = is_frugal});
  }
  co_await explainer_.explain(cases);
}

Task<VacuityFindings> ItemProof::look_for_vacuity() {
  const bool solver_misbehaved = std::ranges::any_of(judgements_, [](const Judgement& judgement) {
    return judgement.stopped || judgement.verdict >= Verdict::Disputed;
  });
  if (known_not_vacuous_ || !gives_warnings() || solver_misbehaved || is_refuted())
    co_return VacuityFindings();
  co_return co_await vacuity_.run(judgements_, requires_probed_);
}

void ItemProof::remember(bool not_vacuous) {
  if (memo_key_.empty() || (recalled_whole_ && !not_vacuous)) return;
  // While anything is left to do, the next run must search for counterexamples to the same goals.
  const bool keep_open =
      !unproved().empty() || std::ranges::any_of(open_, [this](std::uint32_t goal) {
        return !prover_.ladder(goal).is_proved_outright();
      });
  Memo memo{.not_vacuous = not_vacuous, .ran_out_in_series = ran_out_in_series_};
  for (std::uint32_t goal = 0; goal < judgements_.size(); ++goal) {
    const Judgement& judgement = judgements_[goal];
    const bool keep = judgement.verdict == Verdict::Proved && !judgement.stopped &&
                      !(keep_open && std::ranges::binary_search(open_, goal));
    memo.proofs.push_back(keep ? std::optional(judgement) : std::nullopt);
  }
  const auto stored = recall_memo(session_, memo_key_);
  if (!stored || !keep_open) store_memo(session_, memo_key_, memo);
}

Diagnostics ItemProof::diagnose_failures() {
  Diagnostics diagnostics;
  for (const auto& [goal, same_cause] : diagnosed_) {
    const Judgement& judgement = judgements_[goal];
    Diagnostic& diagnostic = diagnostics.emplace_back(
        diagnose({.runner = runner_,
                  .module = runner_.module(),
                  .goals = goals_,
                  .index = goal,
                  .judgement = judgement,
                  .evidence = evidence_[goal],
                  .explanation = explainer_.explanation(goal),
                  .same_cause = same_cause,
                  .effort = session_.request.effort,
                  .wants_explanation = session_.request.explain,
                  .is_proved_by_some = !prover_.ladder(goal).provers().empty()}));
    if (judgement.verdict == Verdict::Disputed) {
      diagnostic.notes.push_back(save_disputed(session_, goals_, goals_.goals[goal]));
    }
  }
  if (!unpursued_.empty()) {
    const auto refuted = std::ranges::find_if(
        diagnostics, [](const Diagnostic& each) { return each.proof->status == "refuted"; });
    note_unpursued(goals_, {unpursued_.begin(), unpursued_.end()}, !is_refuted(),
                   refuted == diagnostics.end() ? diagnostics.front() : *refuted);
  }
  return diagnostics;
}

ItemOutcome ItemProof::conclude(Diagnostics warnings) {
  ItemOutcome outcome{.item = goals_.item, .diagnostics = std::move(warnings), .guesses = guesses_};
  std::ranges::move(diagnose_failures(), std::back_inserter(outcome.diagnostics));
  if (gives_warnings()) {
    if (auto warning = warn_of_costly_proofs(goals_, judgements_)) {
      outcome.diagnostics.push_back(std::move(*warning));
    }
  }
  outcome.goals.reserve(judgements_.size());
  for (std::uint32_t goal = 0; goal < judgements_.size(); ++goal) {
    Judgement& judgement = judgements_[goal];
    const bool proved = judgement.verdict == Verdict::Proved;
    outcome.rungs_climbed.push_back(judgement.rungs_climbed);
    outcome.goals.push_back(
        {.site = std::move(goals_.goals[goal].site),
         .verdict = judgement.verdict,
         .verdict_text = verdict_text(judgement),
         .proved_by = std::move(judgement.proved_by),
         .units = judgement.units,
         .cached = judgement.cached,
         .stopped = judgement.stopped && !proved,
         .counterexample = proved ? std::nullopt : evidence_[goal].counterexample,
         .gave_up_early = judgement.gave_up_early});
  }
  return outcome;
}

}  // namespace b17::verifier
