#include "proof/module_proof.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#include "cache/mentions.hpp"
#include "diagnosis/diagnosis.hpp"
#include "report/assessment.hpp"

namespace b17::verifier {

ModuleProof::ModuleProof(Session& session, const ModulePtr& module, bool assess)
    : session_(session),
      module_(module),
      assess_(assess),
      runner_(session, module),
      items_(session.request.items ? *session.request.items : module->own_items()),
      asked_for_(items_.size()) {
  for (const Item* item : assess ? reached_from(items_) : std::vector<const Item*>{}) {
    if (item->origin != Origin::Core) items_.push_back(item);
  }
  outcomes_.resize(items_.size());
  order_.resize(items_.size());
  std::iota(order_.begin(), order_.end(), 0);
  // The longest go first, so that no worker is left with one while the others idle.
  if (session.request.stop_early) return;
  std::ranges::stable_sort(order_, std::greater(), [this](std::size_t index) {
    const Term body = items_[index]->body;
    return body ? body.text().size() : 0;
  });
}

bool ModuleProof::has_more_items() const {
  const bool stopped = has_unproved_ && session_.request.stop_early && !assess_;
  return started_ < items_.size() && !stopped;
}

bool ModuleProof::start_next_item() {
  running_.remove_if(std::mem_fn(&Task<>::is_done));
  if (!has_more_items()) return false;
  running_.emplace_back(prove_item(order_[started_++])).start();
  return true;
}

Task<> ModuleProof::prove_item(std::size_t index) {
  ItemProof proof(session_, runner_, *items_[index]);
  outcomes_[index] = co_await proof.run();
  has_unproved_ |= !outcomes_[index].is_proved();
}

bool ModuleProof::is_finished() const {
  return !has_more_items() && std::ranges::all_of(running_, &Task<>::is_done);
}

Verification ModuleProof::conclude() {
  Verification result{.module = module_, .verified = true};
  if (assess_) result.report = assess(session_, runner_, outcomes_, asked_for_);
  for (ItemOutcome& outcome : outcomes_) {
    result.trusted &= std::ranges::none_of(
        outcome.goals, [](const GoalResult& goal) { return goal.verdict >= Verdict::Disputed; });
    const bool proved = outcome.is_proved();
    if (&outcome >= outcomes_.data() + asked_for_) {
      if (outcome.item->origin == Origin::Used && (!proved || lacks_def(*outcome.item))) {
        result.diagnostics.push_back(unproved_dependency(*module_, *outcome.item));
        result.verified = false;
      }
      continue;
    }
    if (lacks_def(*outcome.item)) result.diagnostics.push_back(missing_def(*outcome.item));
    result.verified &= proved && !lacks_def(*outcome.item);
    std::ranges::move(outcome.goals, std::back_inserter(result.goals));
    std::ranges::move(outcome.diagnostics, std::back_inserter(result.diagnostics));
    // How many later items had been started depends on timing, so none of them is shown.
    if (!proved && session_.request.stop_early && !assess_) break;
  }
  sort_by_position(result.diagnostics);
  return result;
}

}  // namespace b17::verifier
