#include "diagnosis/refuter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/shrinker.hpp"
#include "diagnosis/candidate.hpp"
#include "diagnosis/cost_hints.hpp"

namespace b17::verifier {
namespace {

constexpr RunOptions kSearchRun{
    .check = true, .max_steps = 100'000, .explore = true, .max_work = 300'000};
constexpr RunOptions kLargeRun{
    .check = true, .max_steps = 3'000'000, .max_depth = 20'000, .max_work = 3'000'000};
constexpr std::uint64_t kOverrunFuel = 24'000'000;
constexpr std::uint64_t kLargestShrunkOverrun = 40;  // in values
constexpr std::uint64_t kStepsPerPhase = 1'000'000;
constexpr std::size_t kMaxShrinkingRuns = 2000;
constexpr std::int64_t kShortLength = 3;
constexpr std::int64_t kLongerLength = 12;
constexpr unsigned kCandidateBudgetDivisor = 4;

// Bounded solving is left out: it would call the verifier from inside itself.
const InputRequest kFewTests{.count = 20, .max_draws = 200, .search = false, .solve = false};
const InputRequest kQuickTests{.count = 40, .max_draws = 0, .solve = false};
const InputRequest kAllTests{.solve = false};

// Such a statement adds a fact that a run neither checks nor logs.
bool has_forall_statement(const Item& item) {
  bool found = false;
  if (item.body) walk(item.body, [&](Term term) { found |= term.kind() == Kind::ForallStmt; });
  return found;
}

}  // namespace

Refuter::Refuter(Session& session, Runner& runner, GoalSet& goals, const Prover& prover)
    : session_(session), runner_(runner), goals_(goals), item_(*goals.item), prover_(prover) {}

void Refuter::try_a_few_tests(const GoalIndexes& open) {
  if (open.empty() || !runner_.takes_values(item_)) return;
  open_.clear();
  for (const std::uint32_t goal : open) open_.emplace(goal, check_of(goals_.goals[goal].site));
  if (!std::exchange(tried_a_few_, true)) run_tests(kFewTests);
}

Task<> Refuter::search(const GoalIndexes& open, const std::function<bool()>& is_enough) {
  if (open.empty() || !runner_.takes_values(item_)) co_return;
  try_a_few_tests(open);
  if (!is_enough()) look_for_overrun();
  if (!is_enough()) co_await ask_for_candidates(kShortLength);
  if (!is_enough()) run_tests(session_.request.effort == Effort::Quick ? kQuickTests : kAllTests);
  if (!is_enough()) co_await ask_for_candidates(kLongerLength);
}

bool Refuter::refutes(std::uint32_t goal) const {
  const auto check = open_.find(goal);
  const auto failing =
      check == open_.end() ? failing_runs_.end() : failing_runs_.find(check->second);
  return failing != failing_runs_.end() &&
         (failing->first.family == Family::Cost || checked_all(failing->second.trace));
}

bool Refuter::checked_all(const Trace& trace) const {
  return trace.unchecked.empty() && !has_forall_statement(item_);
}

// A generous bound fails only on large inputs, which can be run quickly only with no checks.
void Refuter::look_for_overrun() {
  // At quick effort a refutation saves little, so it is worth only what it explains.
  if (!session_.request.explain && session_.request.effort == Effort::Quick) return;
  GoalIndexes wanted = unbroken();
  std::erase_if(wanted,
                [&](std::uint32_t goal) { return !is_about_steps(goals_.goals[goal].site); });
  const auto is_overrun = [](const auto& failing) { return failing.first.family == Family::Cost; };
  if (wanted.empty() || !item_.cost || std::ranges::any_of(failing_runs_, is_overrun)) return;
  const std::vector<CountedRun> runs = runner_.costliest(item_, kOverrunFuel);
  if (runs.empty() || runs.back().steps <= runs.back().bound) {
    growth_ = growth_note(runs);
    return;
  }
  const CountedRun& overrun = runs.back();
  const std::optional<Trace> replayed = runner_.run(item_, overrun.input, kLargeRun);
  if (replayed && is_fault(*replayed)) {
    failing_runs_.try_emplace(replayed->failure, FailingRun{overrun.input, *replayed});
    return;
  }
  // The checks take too long to tell which exit it was, and the last is the likeliest.
  std::erase_if(wanted, [&](std::uint32_t goal) { return open_.at(goal).family != Family::Cost; });
  if (wanted.empty()) return;
  const Check& exit = open_.at(wanted.back());
  const Trace trace{.unchecked = {exit},
                    .outcome = Outcome::Contract,
                    .failure = exit,
                    .detail = fmt::format("takes {} steps, and the bound is {}",
                                          overrun.steps.str(), overrun.bound.str()),
                    .cost = overrun.steps,
                    .cost_bound = overrun.bound};
  failing_runs_.try_emplace(exit, FailingRun{overrun.input, trace});
}

GoalIndexes Refuter::unbroken() const {
  GoalIndexes goals;
  for (const auto& [goal, check] : open_) {
    if (!failing_runs_.contains(check)) goals.push_back(goal);
  }
  return goals;
}

void Refuter::run_tests(const InputRequest& request) {
  if (unbroken().empty()) return;
  steps_ = 0;
  clean_runs_ = 0;
  // Tests that don't search come before most of the solver's tries, so a true goal waits for them.
  const std::vector<Values> inputs =
      request.search ? runner_.inputs(item_, request) : runner_.cheap_inputs(item_, request);
  for (const Values& input : inputs) {
    const auto trace = try_input(input);
    if (trace && trace->outcome == Outcome::Ok) ++clean_runs_;
    if (steps_ > kStepsPerPhase || unbroken().empty()) return;
  }
}

Task<> Refuter::ask_for_candidates(std::int64_t length) {
  GoalIndexes wanted = unbroken();
  std::erase_if(wanted, [&](std::uint32_t goal) { return candidates_.contains(goal); });
  // A model says nothing of a handle that a run could use.
  // A model of a count that a loop forgot says nothing about any run.
  std::erase_if(wanted, [&](std::uint32_t goal) { return open_.at(goal).family == Family::Cost; });
  if (wanted.empty() || passes_handles(runner_.module(), item_)) co_return;
  const CandidateReader reader(runner_.module(), goals_, *runner_.source(), length);
  if (length > kShortLength && !reader.limits_lengths()) wanted.clear();
  std::vector<std::optional<Values>> inputs(wanted.size());
  const auto ask = [&](std::size_t i) -> Task<> {
    const QueryRequest question = reader.question(goals_.goals[wanted[i]]);
    const std::size_t solver = prover_.ladder(wanted[i]).first_without_proof();
    // A model over integers gives a bit operation any value that its laws allow.
    if (const auto exact = session_.bit_vector_request(goals_, question, solver)) {
      const Reply reply = co_await session_.dispatcher.ask(*exact);
      inputs[i] = reader.read(reply.answer);
      if (inputs[i] || reply.answer.status == smt::Status::Proved) co_return;
    }
    const SolverRequest request =
        session_.first_rung_request(make_query(goals_, question), solver, kCandidateBudgetDivisor);
    const Reply reply = co_await session_.dispatcher.ask(request);
    inputs[i] = reader.read(reply.answer);
  };
  co_await session_.dispatcher.for_each(wanted.size(), ask);
  // They are tried in the goals' order, not as they come, since one may break another's goal.
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (inputs[i]) try_candidate(wanted[i], *inputs[i]);
  }
}

void Refuter::try_candidate(std::uint32_t goal, const Values& input) {
  steps_ = 0;
  const auto trace = try_input(input);
  const bool is_worth_showing = trace ? trace->outcome == Outcome::Ok
                                      : runner_.admits(item_, input, kSearchRun) != Truth::False;
  if (is_worth_showing && !input.empty()) candidates_.emplace(goal, describe(input, trace));
  // A model of a loop's arbitrary pass is often just beside an input that really gets there.
  for (const Values& neighbour : neighbours(input)) {
    if (failing_runs_.contains(open_.at(goal)) || steps_ > kStepsPerPhase) return;
    try_input(neighbour);
  }
}

std::optional<Trace> Refuter::try_input(const Values& input) {
  auto trace = replay(input);
  if (trace && is_fault(*trace))
    failing_runs_.try_emplace(trace->failure, FailingRun{input, *trace});
  return trace;
}

std::optional<Trace> Refuter::replay(const Values& input) {
  const Truth admitted = runner_.admits(item_, input, kSearchRun);
  if (admitted == Truth::False) return std::nullopt;
  auto trace = runner_.run(item_, input, kSearchRun);
  // A run that meets another limit may have taken few steps, each of them long.
  const bool is_costly = trace && trace->outcome == Outcome::Limit && trace->detail != "depth";
  if (trace) steps_ += is_costly ? kSearchRun.max_steps : trace->steps;
  // An undecided `requires` still lets a run count if it is the `requires` itself that faults.
  if (trace && admitted == Truth::Unknown && !trace->unchecked.empty()) return std::nullopt;
  return trace;
}

std::vector<Values> Refuter::neighbours(const Values& input) {
  std::vector<Values> rows;
  for (std::size_t i = 0; i < input.size(); ++i) {
    const Type type = run_type(runner_.module(), item_, item_.parameters[i]->type);
    for (Value& value : runner_.source()->neighbours(runner_.module(), type, input[i], false)) {
      rows.emplace_back(input)[i] = std::move(value);
    }
  }
  return rows;
}

void Refuter::shrink(FailingRun& failing) {
  steps_ = 0;
  const auto simpler = [&](std::size_t at, const Value& value) {
    const Type type = run_type(runner_.module(), item_, item_.parameters[at]->type);
    return runner_.source()->neighbours(runner_.module(), type, value, true);
  };
  const auto fails_alike = [&](const Values& input) {
    auto trace = replay(input);
    if (!trace || !is_fault(*trace) || trace->failure != failing.trace.failure) return false;
    failing.trace = std::move(*trace);
    return true;
  };
  const Shrinker shrinker{.simpler = simpler,
                          .is_interesting = fails_alike,
                          .max_tries = kMaxShrinkingRuns,
                          .is_spent = [this] { return steps_ > kStepsPerPhase; }};
  failing.input = shrinker.shrink(failing.input);
}

Counterexample Refuter::describe(const Values& input, const std::optional<Trace>& trace) const {
  Counterexample example{.values = input};
  for (const Variable* parameter : item_.parameters) example.names.emplace_back(parameter->name);
  if (item_.declaration.tree().spelling() == Spelling::Infix)
    example.texts = runner_.argument_texts(item_, input);
  if (trace) {
    example.reproduced = trace->outcome != Outcome::Ok;
    example.outcome = runner_.short_outcome_line(item_, *trace);
    if (trace->outcome == Outcome::Contract && trace->failure.family == Family::Cost) {
      example.steps = trace->cost;
      example.bound = trace->cost_bound;
    }
  }
  return example;
}

Evidence Refuter::evidence(std::uint32_t goal) {
  Evidence found{
      .clean_runs = clean_runs_, .other_faults = !failing_runs_.empty(), .growth = growth_};
  if (!open_.contains(goal)) return found;
  const GoalSite& site = goals_.goals[goal].site;
  if (const auto known = failing_runs_.find(open_.at(goal)); known != failing_runs_.end()) {
    FailingRun failing = known->second;
    found.broken = true;
    found.decisive = checked_all(failing.trace);
    const bool is_large =
        is_about_steps(site) && Value::tuple(failing.input).unfolded_size() > kLargestShrunkOverrun;
    if (session_.request.explain && !is_large) shrink(failing);
    // What is shown as reproduced must be so under `run --check`, which doesn't explore.
    std::optional<Trace> shown = runner_.run(item_, failing.input, {.check = true});
    if (is_about_steps(site) && shown && shown->outcome == Outcome::Limit) shown = failing.trace;
    found.counterexample = describe(failing.input, shown);
  } else if (candidates_.contains(goal)) {
    found.counterexample = candidates_.at(goal);
  }
  return found;
}

}  // namespace b17::verifier
