#include "oracle.hpp"

#include <algorithm>
#include <deque>

namespace b17::infer {
namespace {

// Questions go out this many at a time, so the effort is overrun by little.
constexpr std::size_t kBatch = 16;
// A guess is not worth a long search: it gets this part of the first rung's budget.
constexpr std::uint64_t kThrift = 10;
// Each question counts as at least this part of it, since some solvers report no cost.
constexpr std::uint64_t kLeastCharge = 200;

}  // namespace

Oracle::Oracle(Pipeline& pipeline, const Settings& settings, const Draft& draft, const Item& item,
               const b17::Guesses& routine)
    : pipeline_(pipeline),
      settings_(settings),
      verifier_(pipeline.get<Verifier>()),
      settler_(pipeline.find<Settler>()),
      solver_(pipeline.get<Solver>()),
      rung_budget_(solver_.rungs().front().budget),
      units_left_(std::max(rung_budget_, kLeastCharge) * settings.effort),
      set_(pipeline.get<GoalGenerator>().generate(*draft.module(), item, {.guesses = routine})),
      nothing_(set_.formulas.truth(true)) {
  for (Goal& goal : set_.goals) {
    const auto guess = draft.guess_at(goal.site.node);
    entries_.push_back({.goal = std::move(goal), .guess = guess});
  }
  for (const Fact& fact : set_.facts) {
    const bool is_own_goal = fact.source == Fact::Source::EarlierGoal;
    switches_.push_back({draft.guess_at(fact.node), is_own_goal ? nothing_ : fact.formula});
  }
}

// What proves with some guesses proves with more, and what fails with some fails with fewer.
Indexes Oracle::unproved(const Indexes& goals, const Indexes& assumed) {
  assume_only(assumed);
  Indexes failed;
  std::vector<Case> open;
  for (const std::size_t goal : goals) {
    const Entry& entry = entries_[goal];
    Indexes behind = guesses_behind(entry.goal);
    const auto suffices = [&](const Indexes& known) {
      return std::ranges::includes(behind, known);
    };
    const auto covers = [&](const Indexes& known) { return std::ranges::includes(known, behind); };
    if (std::ranges::any_of(entry.proved_with, suffices)) continue;
    if (std::ranges::any_of(entry.failed_with, covers)) {
      failed.push_back(goal);
    } else {
      open.emplace_back(goal, std::move(behind));
    }
  }
  settle(open);
  for (auto first = open.begin(); first != open.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(kBatch, open.end() - first);
    ask({first, last}, failed);
    first = last;
  }
  std::ranges::sort(failed);
  return failed;
}

bool Oracle::prove_higher_up(const Indexes& goals, const Indexes& assumed) {
  assume_only(assumed);
  return std::ranges::all_of(
      goals, [this](std::size_t goal) { return proves_higher_up(query_for(entries_[goal].goal)); });
}

bool Oracle::proves_higher_up(const smt::Query& query) {
  for (const Solver* solver : pipeline_.all<Solver>()) {
    const std::vector<Rung> rungs = solver->rungs();
    for (std::uint32_t rung = solver == &solver_ ? 1 : 0; rung < rungs.size(); ++rung) {
      const std::uint64_t budget = (rungs[rung].budget * settings_.patience + 99) / 100;
      const Question question{&query, solver->info().name, {.rung = rung, .budget = budget}};
      const Reply reply = verifier_.ask({question}, settings_.solving).front();
      if (reply.answer.status == smt::Status::Proved) return true;
    }
  }
  return false;
}

smt::Query Oracle::query_for(const Goal& goal) const {
  const auto is_on = [this](const Fact& fact) { return fact.formula != nothing_; };
  return make_query(set_, {.claim = goal.claim, .facts = goal.facts, .keep_fact = is_on});
}

void Oracle::assume_only(const Indexes& guesses) {
  for (std::size_t fact = 0; fact < switches_.size(); ++fact) {
    const auto& [guess, formula] = switches_[fact];
    if (!guess) continue;
    set_.facts[fact].formula = std::ranges::binary_search(guesses, *guess) ? formula : nothing_;
  }
}

Indexes Oracle::guesses_behind(const Goal& goal) const {
  Indexes guesses;
  for (FactId id = goal.facts; id != kNoFact;) {
    const auto at = static_cast<std::size_t>(id);
    const Fact& fact = set_.facts[at];
    if (switches_[at].guess && fact.formula != nothing_) guesses.push_back(*switches_[at].guess);
    id = fact.previous;
  }
  std::ranges::sort(guesses);
  guesses.erase(std::unique(guesses.begin(), guesses.end()), guesses.end());
  return guesses;
}

void Oracle::settle(std::vector<Case>& cases) {
  if (settler_ == nullptr || cases.empty()) return;
  set_.goals.clear();
  for (const Case& each : cases) set_.goals.push_back(entries_[each.first].goal);
  const std::vector<std::string_view> rules = settler_->settle(set_);
  std::vector<Case> left;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (rules.at(index).empty()) {
      left.push_back(std::move(cases[index]));
    } else {
      entries_[cases[index].first].proved_with.push_back(std::move(cases[index].second));
    }
  }
  cases = std::move(left);
}

void Oracle::ask(const std::vector<Case>& cases, Indexes& failed) {
  if (is_spent()) {
    for (const Case& each : cases) failed.push_back(each.first);
    return;
  }
  std::deque<smt::Query> queries;
  std::vector<Question> questions;
  for (const Case& each : cases) {
    const Entry& entry = entries_[each.first];
    queries.push_back(query_for(entry.goal));
    questions.push_back({.query = &queries.back(),
                         .solver = solver_.info().name,
                         .attempt = {.budget = entry.guess ? rung_budget_ / kThrift : 0}});
  }
  const std::vector<Reply> replies = verifier_.ask(questions, settings_.solving);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& [goal, behind] = cases[index];
    const smt::Answer& answer = replies[index].answer;
    const bool proved = answer.status == smt::Status::Proved;
    (proved ? entries_[goal].proved_with : entries_[goal].failed_with).push_back(behind);
    if (!proved) failed.push_back(goal);
    // A solver that hangs or crashes would only do so again.
    const bool broke = answer.status >= smt::Status::Stopped;
    const std::uint64_t charge = std::max(answer.units, rung_budget_ / kLeastCharge + 1);
    units_left_ -= broke ? units_left_ : std::min(units_left_, charge);
  }
}

}  // namespace b17::infer
