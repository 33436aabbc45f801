#include "proof/module_proof.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <utility>

#include "cache/item_memo.hpp"
#include "cache/mentions.hpp"
#include "diagnosis/diagnosis.hpp"
#include "diagnosis/floor_division.hpp"
#include "proof/guess_choice.hpp"
#include "report/assessment.hpp"

namespace b17::verifier {

namespace {

// A guessed invariant had a proof when it was chosen, but among other facts, and under one seed. If
// nothing else has failed, the item may well do without it.
bool drop_lone_failures(const ItemOutcome& outcome, Guesses& guesses) {
  Guesses kept = guesses;
  for (const GoalResult& goal : outcome.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    const bool is_guessed_invariant =
        goal.site.guess && is_one_of(goal.site.family, Family::InvEntry, Family::InvKeep);
    if (!is_guessed_invariant || goal.verdict >= Verdict::Disputed) return false;
    std::erase(kept, *goal.site.guess);
  }
  return std::exchange(guesses, kept).size() > kept.size();
}

}  // namespace

ModuleProof::ModuleProof(Session& session, Subject subject, Assessment assessment,
                         std::shared_ptr<Outcomes> outcomes, bool counts_suffice)
    : session_(session),
      subject_(std::move(subject)),
      assessment_(assessment),
      counts_suffice_(counts_suffice),
      runner_(session, subject_),
      outcomes_(std::move(outcomes)),
      asked_for_(session.request.items ? *session.request.items
                                       : subject_.module->items_of(subject_.tree())),
      claimed_(outcomes_->claim(asked_for_, covers_used())) {
  // The longest go first, so that no worker is left with one while the others idle.
  if (session.request.stop_early) return;
  std::ranges::stable_sort(claimed_, std::greater(), [](const Item* item) {
    return item->body ? item->body.text().size() : 0;
  });
}

bool ModuleProof::covers_used() const {
  return assessment_ != Assessment::None || session_.request.with_used;
}

bool ModuleProof::has_more_items() const {
  const bool stopped =
      has_unproved_ && session_.request.stop_early && assessment_ == Assessment::None;
  return started_ < claimed_.size() && !stopped;
}

bool ModuleProof::start_next_item() {
  running_.remove_if(std::mem_fn(&Task<>::is_done));
  if (!has_more_items()) return false;
  running_.emplace_back(recall_or_prove_item(*claimed_[started_++])).start();
  return true;
}

Task<> ModuleProof::recall_or_prove_item(const Item& item) {
  const std::string key = counts_suffice_ ? tally_key(session_, runner_.module(), item) : "";
  if (const auto goals = key.empty() ? std::nullopt : recall_tally(session_, key)) {
    outcomes_->set_tally(item, *goals);
    co_return;
  }
  co_await prove_item(item);
  const ItemOutcome& outcome = outcomes_->of(item);
  if (!key.empty() && outcome.is_proved() && outcome.diagnostics.empty()) {
    store_tally(session_, key, outcome.goals.size());
  }
}

Task<> ModuleProof::prove_item(const Item& item) {
  Guesses guesses = co_await choose_guesses(session_, runner_.module(), item);
  ItemOutcome outcome;
  do {
    ItemProof proof(session_, runner_, item, guesses, assessment_ != Assessment::None);
    outcome = co_await proof.run();
  } while (drop_lone_failures(outcome, guesses));
  has_unproved_ |= !outcome.is_proved();
  outcomes_->set(std::move(outcome));
}

bool ModuleProof::is_idle() const {
  return !has_more_items() && std::ranges::all_of(running_, &Task<>::is_done);
}

// To say what a failure costs, an assessment needs the goals that tallies leave out.
bool ModuleProof::try_to_finish() {
  if (is_idle() && assessment_ != Assessment::None && outcomes_->has_failure()) {
    for (const Item* item : outcomes_->take_tallied()) {
      running_.emplace_back(prove_item(*item)).start();
    }
  }
  return is_idle();
}

// Those asked for; then, for an assessment, the others that they rest on. The others are left out
// where they can't change what is said, so that a chain of modules doesn't cost its square.
std::vector<ItemOutcome> ModuleProof::outcomes_to_show() {
  std::vector<ItemOutcome> shown;
  shown.reserve(asked_for_.size());
  for (const Item* item : asked_for_) shown.push_back(outcomes_->of(*item));
  const auto is_complete = [this](const Item* item) { return outcomes_->is_complete(*item); };
  if (!covers_used() ||
      (assessment_ == Assessment::Level && std::ranges::all_of(asked_for_, is_complete))) {
    return shown;
  }
  for (const Item* item : reached_from(asked_for_)) {
    if (item->origin != Origin::Core) shown.push_back(outcomes_->of(*item));
  }
  return shown;
}

Verification ModuleProof::conclude() {
  Verification result{.module = subject_.module, .verified = true};
  const bool assesses = assessment_ != Assessment::None;
  if (assesses) outcomes_->close(session_, *subject_.module, claimed_);
  std::vector<ItemOutcome> outcomes = outcomes_to_show();
  if (assesses) {
    Report& report = result.report.emplace();
    if (assessment_ == Assessment::Report) report = describe_subject(session_, subject_, outcomes);
    assess(runner_, outcomes, asked_for_.size(), outcomes_->tests(), report);
  }
  for (ItemOutcome& outcome : outcomes) {
    result.trusted &= std::ranges::none_of(
        outcome.goals, [](const GoalResult& goal) { return goal.verdict >= Verdict::Disputed; });
    const bool proved = outcome.is_proved();
    if (&outcome >= outcomes.data() + asked_for_.size()) {
      if (subject_.uses(*outcome.item) && (!proved || lacks_def(*outcome.item))) {
        result.diagnostics.push_back(unproved_dependency(subject_.tree(), *outcome.item));
        result.verified = false;
      }
      continue;
    }
    if (lacks_def(*outcome.item)) result.diagnostics.push_back(missing_def(*outcome.item));
    std::ranges::move(comments_like_divisors(*subject_.module, *outcome.item),
                      std::back_inserter(result.diagnostics));
    result.verified &= proved && !lacks_def(*outcome.item);
    std::ranges::move(outcome.goals, std::back_inserter(result.goals));
    std::ranges::move(outcome.diagnostics, std::back_inserter(result.diagnostics));
    // How many later items had been started depends on timing, so none of them is shown.
    if (!proved && session_.request.stop_early && !assesses) break;
  }
  sort_by_position(result.diagnostics);
  return result;
}

}  // namespace b17::verifier
