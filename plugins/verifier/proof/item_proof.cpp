#include "proof/item_proof.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "cache/item_memo.hpp"

namespace b17::verifier {
namespace {

// How many goals take the quick approaches together.
constexpr std::size_t kGoalsPerBatch = 2;
constexpr std::uint32_t kRungsToShallow = 2;

}  // namespace

bool ItemOutcome::is_proved() const {
  return std::ranges::all_of(
      goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

ItemProof::ItemProof(Session& session, Runner& runner, const Item& item, Guesses guesses,
                     bool assess)
    : session_(session),
      runner_(runner),
      pursues_every_goal_(assess || (session.request.every_goal && !session.request.stop_early)),
      guesses_(std::move(guesses)),
      goals_(session.generator.generate(runner.module(), item, {.guesses = guesses_})),
      prover_(session, goals_,
              [this, &item](Strategy strategy) {
                return session_.generator.generate(runner_.module(), item,
                                                   {.strategy = strategy, .guesses = guesses_});
              }),
      refuter_(session, runner, goals_, prover_),
      explainer_(session, runner.module(), item, guesses_),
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
    memo_key_ = memo_key(session_, runner_.module(), goals_);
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
  take_proofs(outcome, goals);
  // Where the plain goals keep running away, as over a tree, the rest would too, each by itself.
  const bool runs_away =
      !outcome.interrupted && (outcome.ran_out.size() > 1 || outcome.is_cut_short);
  if (!runs_away || session_.request.quick ||
      goals_.item->declaration.tree().subset() != Subset::Two) {
    co_return goals;
  }
  const SeriesOutcome shallow = co_await prove_in_another_series(
      session_, prover_.goals_under(Strategy::Shallow), goals, kRungsToShallow);
  take_proofs(shallow, goals);
  co_return goals;
}

void ItemProof::take_proofs(const SeriesOutcome& outcome, GoalIndexes& left) {
  if (outcome.interrupted) memo_key_.clear();
  for (const auto& [goal, judgement] : outcome.proofs) {
    judgements_[goal] = judgement;
    ran_out_in_series_.erase(goal);
  }
  std::erase_if(left, [&](std::uint32_t goal) { return outcome.proofs.contains(goal); });
  session_.report_progress(outcome.proofs.size(), 0);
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
  // Goals that run away seldom come alone, so from the first of them on they wait for their turn
  // at the quick approaches.
  const bool some_wait = may_give_up() && !ran_out_in_series_.empty();
  GoalIndexes climbing;
  for (const std::uint32_t goal : goals) {
    (some_wait && goal >= *ran_out_in_series_.begin() ? open_ : climbing).push_back(goal);
  }
  co_await prover_.climb(climbing, Reach::FirstRung, note);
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
  const std::size_t step = may_give_up() ? kGoalsPerBatch : climbing.size();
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

bool ItemProof::may_give_up() const {
  return session_.request.effort == Effort::Quick && !pursues_every_goal_;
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
