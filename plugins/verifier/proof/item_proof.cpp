#include "proof/item_proof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "cache/item_memo.hpp"
#include "command/smt_files.hpp"
#include "diagnosis/causes.hpp"
#include "diagnosis/diagnosis.hpp"
#include "solving/series.hpp"

namespace b17::verifier {
namespace {

// How many goals take the quick approaches together.
constexpr std::size_t kGoalsPerBatch = 4;

// As opposed to having one that is brittle or disputed, or a solver that broke.
bool lacks_a_proof(const Judgement& judgement) {
  return judgement.verdict == Verdict::Failed || judgement.verdict == Verdict::Unknown;
}

}  // namespace

bool ItemOutcome::is_proved() const {
  return std::ranges::all_of(
      goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

ItemProof::ItemProof(Session& session, Runner& runner, const Item& item, bool assess)
    : session_(session),
      runner_(runner),
      pursues_every_goal_(assess || (session.request.every_goal && !session.request.stop_early)),
      goals_(session.generator.generate(runner.module(), item, {})),
      prover_(session, goals_,
              [&session, &runner, &item](Strategy strategy) {
                return session.generator.generate(runner.module(), item, {.strategy = strategy});
              }),
      refuter_(session, runner, goals_, prover_),
      explainer_(session, runner.module(), item),
      vacuity_(session, goals_),
      judgements_(goals_.goals.size()) {}

Task<ItemOutcome> ItemProof::run() {
  GoalIndexes left = recall_and_settle();
  session_.report_progress(goals_.goals.size() - left.size(), goals_.goals.size());
  // What a memo leaves out has failed in its series already.
  if (session_.asks_in_series && !recalled_any_) left = co_await ask_in_series(left);
  co_await climb_first_rung(left);
  co_await look_for_counterexamples();
  if (!is_refuted()) co_await try_quick_approaches();
  if (!is_refuted() && session_.request.effort == Effort::Full) {
    co_await try_higher_rungs();
    co_await spend_whole_budgets();
  }
  if (session_.request.effort == Effort::Quick) co_await confirm_quick_proofs();
  set_aside_unpursued();
  for (const std::uint32_t goal : open_) weigh_evidence(goal);
  choose_goals_to_diagnose();
  co_await explain_failures();
  VacuityFindings vacuity = co_await look_for_vacuity();
  remember(vacuity.complete && vacuity.warnings.empty());
  co_return conclude(std::move(vacuity.warnings));
}

GoalIndexes ItemProof::recall_and_settle() {
  if (goals_.goals.empty()) return {};
  std::optional<Memo> memo;
  if (session_.dispatcher.cache().is_enabled()) {
    memo_key_ = memo_key(session_, goals_);
    memo = recall_memo(session_, memo_key_);
  }
  std::vector<std::string_view> rules(goals_.goals.size());
  if (!memo && session_.settler != nullptr) rules = session_.settler->settle(goals_);
  if (rules.size() != goals_.goals.size()) throw Fault("the settler lost count of the goals");
  GoalIndexes left;
  for (std::uint32_t goal = 0; goal < goals_.goals.size(); ++goal) {
    if (memo && memo->proofs.at(goal)) {
      judgements_[goal] = std::move(*memo->proofs[goal]);
    } else if (!rules[goal].empty()) {
      judgements_[goal] = {.verdict = Verdict::Proved,
                           .proved_by = {session_.settler->info().name}};
    } else {
      left.push_back(goal);
    }
  }
  recalled_any_ = memo.has_value();
  if (memo) ran_out_in_series_ = memo->ran_out_in_series;
  recalled_whole_ = memo && left.empty();
  known_not_vacuous_ = recalled_whole_ && memo->not_vacuous;
  return left;
}

Task<GoalIndexes> ItemProof::ask_in_series(GoalIndexes goals) {
  const FactId probe = gives_warnings() ? vacuity_.requires_to_probe() : kNoFact;
  const SeriesOutcome outcome = co_await prove_in_series(session_, goals_, goals, probe);
  requires_probed_ = outcome.probe_found_nothing;
  ran_out_in_series_ = outcome.ran_out;
  if (outcome.interrupted) memo_key_.clear();
  for (const auto& [goal, judgement] : outcome.proofs) judgements_[goal] = judgement;
  std::erase_if(goals, [&](std::uint32_t goal) { return outcome.proofs.contains(goal); });
  session_.report_progress(outcome.proofs.size(), 0);
  co_return goals;
}

Task<> ItemProof::climb_first_rung(const GoalIndexes& goals) {
  for (const std::uint32_t goal : goals) prover_.enter(goal, session_.rules);
  for (const std::uint32_t goal : ran_out_in_series_)
    prover_.ladder(goal).note_first_rung_ran_out();
  // What a series leaves open is often false, and a few runs cost less than asking again.
  if (session_.asks_in_series && wants_counterexamples()) {
    open_ = goals;
    refuter_.try_a_few_tests(goals);
    if (is_refuted()) co_return;
    open_.clear();
  }
  const auto note = [this](std::uint32_t goal) {
    const Ladder& ladder = prover_.ladder(goal);
    judgements_[goal] = ladder.judge();
    if (ladder.is_proved_outright() || judgements_[goal].verdict == Verdict::Error) {
      session_.report_progress(1, 0);
    } else {
      open_.push_back(goal);
    }
  };
  co_await prover_.climb(goals, Reach::FirstRung, note);
  std::ranges::sort(open_);
}

Task<> ItemProof::look_for_counterexamples() {
  const std::function<bool()> is_enough = [this] { return is_refuted(); };
  if (wants_counterexamples()) co_await refuter_.search(open_, is_enough);
  for (const std::uint32_t goal : open_) evidence_[goal] = refuter_.evidence(goal);
}

// At quick effort the item is given up once a goal has failed them all, so the wait doesn't grow
// with the number of hard goals.
Task<> ItemProof::try_quick_approaches() {
  const GoalIndexes climbing = worth_climbing();
  const auto note = [this](std::uint32_t goal) {
    judgements_[goal] = prover_.ladder(goal).judge();
  };
  const bool may_give_up = session_.request.effort == Effort::Quick && !pursues_every_goal_;
  const std::size_t step = may_give_up ? kGoalsPerBatch : climbing.size();
  bool has_failed = false;
  for (std::size_t first = 0; first < climbing.size(); first += step) {
    const auto part = std::span(climbing).subspan(first, std::min(step, climbing.size() - first));
    const GoalIndexes batch(part.begin(), part.end());
    if (has_failed) {
      for (const std::uint32_t goal : batch) {
        if (judgements_[goal].verdict == Verdict::Unknown) unpursued_.insert(goal);
      }
      continue;
    }
    co_await prover_.climb(batch, Reach::Quick, note);
    has_failed = std::ranges::any_of(
        batch, [this](std::uint32_t goal) { return judgements_[goal].verdict != Verdict::Proved; });
  }
}

Task<> ItemProof::try_higher_rungs() {
  const auto note = [this](std::uint32_t goal) {
    judgements_[goal] = prover_.ladder(goal).judge();
  };
  const GoalIndexes climbing = worth_climbing();
  co_await prover_.climb(climbing, Reach::Trial, note);
}

// A false goal takes seconds to use up a higher rung. So the goals whose trial budget ran out get
// the whole budget one at a time, and only while the item may yet be proved.
Task<> ItemProof::spend_whole_budgets() {
  const auto needs_more = [this](std::uint32_t goal) {
    return prover_.ladder(goal).needs_whole_budget();
  };
  const auto has_failed = [&](std::uint32_t goal) {
    return judgements_[goal].verdict != Verdict::Proved && !needs_more(goal);
  };
  const auto note = [this](std::uint32_t goal) {
    judgements_[goal] = prover_.ladder(goal).judge();
  };
  while (std::ranges::none_of(open_, has_failed)) {
    const auto next = std::ranges::find_if(open_, needs_more);
    if (next == open_.end()) break;
    const GoalIndexes one_goal(1, *next);
    co_await prover_.climb(one_goal, Reach::Whole, note);
  }
}

// Under `agree` one solver's proof stands only once the others have had their say, at any effort.
Task<> ItemProof::confirm_quick_proofs() {
  if (session_.rules.policy != Policy::Agree) co_return;
  GoalIndexes goals = worth_climbing();
  std::erase_if(goals,
                [this](std::uint32_t goal) { return prover_.ladder(goal).provers().empty(); });
  const auto note = [this](std::uint32_t goal) {
    judgements_[goal] = prover_.ladder(goal).judge();
  };
  co_await prover_.climb(goals, Reach::Whole, note);
}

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
        diagnose({.module = runner_.module(),
                  .goals = goals_,
                  .index = goal,
                  .judgement = judgement,
                  .evidence = evidence_[goal],
                  .explanation = explainer_.explanation(goal),
                  .same_cause = same_cause,
                  .effort = session_.request.effort,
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
  ItemOutcome outcome{.item = goals_.item, .diagnostics = std::move(warnings)};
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

// A loop's condition has goals on entry and in any pass, and a run doesn't say which it broke.
bool ItemProof::shares_its_check(std::uint32_t goal) const {
  const GoalSite& site = goals_.goals[goal].site;
  return std::ranges::any_of(open_, [&](std::uint32_t other) {
    const GoalSite& other_site = goals_.goals[other].site;
    return other != goal && other_site.family == site.family && other_site.node == site.node &&
           other_site.clause == site.clause;
  });
}

bool ItemProof::is_refuted(std::uint32_t goal) const {
  return refuter_.refutes(goal) && !shares_its_check(goal);
}

// A level or a report speaks of every goal, and a second solver is there to be heard on each.
bool ItemProof::is_refuted() const {
  if (pursues_every_goal_ || session_.rules.policy != Policy::First) return false;
  return std::ranges::any_of(open_, [this](std::uint32_t goal) { return is_refuted(goal); });
}

GoalIndexes ItemProof::worth_climbing() const {
  GoalIndexes goals = open_;
  std::erase_if(goals, [this](std::uint32_t goal) { return is_refuted(goal); });
  return goals;
}

// A counterexample saves the higher rungs, explains a failure, or settles a dispute between
// solvers.
bool ItemProof::wants_counterexamples() const {
  const VerifyRequest& request = session_.request;
  return !request.quick || request.explain || session_.rules.solvers.size() > 1;
}

bool ItemProof::gives_warnings() const {
  return session_.request.explain && !session_.request.quick;
}

GoalIndexes ItemProof::unproved() const {
  GoalIndexes goals;
  for (std::uint32_t goal = 0; goal < judgements_.size(); ++goal) {
    if (judgements_[goal].verdict != Verdict::Proved) goals.push_back(goal);
  }
  return goals;
}

}  // namespace b17::verifier
