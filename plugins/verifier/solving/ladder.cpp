#include "solving/ladder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/support/text.hpp"

namespace b17::verifier {

using smt::Status;

namespace {

constexpr std::uint64_t kGlanceDivisor = 4;

// A goal that has run away under two strategies seldom proves under a third like them, and then at
// once. So within Reach::Quick, Deep gets only a glance, and Unbounded nothing. The other two leave
// out most of what a search runs away on.
bool keeps_running_away(const std::set<Strategy>& ran_out, const Approach& next) {
  return is_one_of(next.strategy, Strategy::Deep, Strategy::Unbounded) &&
         ran_out.size() - ran_out.count(Strategy::Algebraic) >= 2;
}

}  // namespace

std::string verdict_text(const Judgement& judgement) {
  switch (judgement.verdict) {
    case Verdict::Proved:
      return "proved";
    case Verdict::Failed:
      return "failed";
    case Verdict::Unknown:
      return "unknown";
    case Verdict::Brittle:
      return "brittle: " + judgement.detail;
    case Verdict::Disputed:
      return "disputed";
    case Verdict::Error:
      break;
  }
  return "error: " + judgement.detail;
}

Ladder::Ladder(const LadderRules& rules)
    : rules_(&rules), tracks_(rules.solvers.size(), Track{std::vector<Climb>(rules.seeds + 1)}) {}

std::vector<Ladder::Step> Ladder::next(Reach reach) const {
  if (find(Status::Error) || dispute()) return {};
  if (auto steps = unseeded_steps(reach); !steps.empty()) return steps;
  if (!is_proved_outright()) {
    if (reach == Reach::FirstRung || reach == Reach::Quick) return {};
    if (auto steps = control_steps(); !steps.empty()) return steps;
    if (rules_->policy == Policy::All) return {};
  }
  return seeded_steps();
}

void Ladder::record(const Step& step, const Reply& reply) {
  const smt::Answer& answer = reply.answer;
  Track& track = tracks_[step.solver];
  if (step.control) {
    track.control = answer.status;
    if (answer.status != Status::Error) return;
  }
  Climb& climb = track.climbs[step.attempt.seed];
  units_ += answer.units;
  cached_ &= reply.cached;
  climb.trial_ran_out = step.is_trial && answer.status == Status::OutOfBudget;
  if (climb.trial_ran_out) return;
  const bool is_plain = step.strategy == Strategy::Plain;
  // Another strategy may leave out part of what is known, so only the plain goal's models count.
  const bool shows_nothing = answer.status == Status::Model || answer.status == Status::GaveUp ||
                             answer.status == Status::OutOfBudget;
  if (is_plain || !shows_nothing) climb.status = answer.status;
  if (answer.status == Status::OutOfBudget) climb.ran_out.insert(step.strategy);
  climb.strategy = step.strategy;
  climb.last_units = answer.units;
  climb.last_budget = step.attempt.budget;
  climb.detail = answer.detail;
  if (is_plain && step.attempt.rung == 0)
    climb.out_of_budget = answer.status == Status::OutOfBudget;
  contradictory_ |= answer.contradictory && step.attempt.seed == 0;
  advance(step.solver, climb);
}

void Ladder::note_first_rung_ran_out() {
  Climb& climb = tracks_.front().climbs.front();
  const std::vector<Approach>& approaches = rules_->solvers.front().approaches;
  if (approaches.front().budget == 0) return;
  climb.status = Status::OutOfBudget;
  climb.out_of_budget = true;
  climb.ran_out.insert(Strategy::Plain);
  climb.done = 1;
}

void Ladder::skip(const Step& step) {
  advance(step.solver, tracks_[step.solver].climbs[step.attempt.seed]);
}

void Ladder::advance(std::size_t solver, Climb& climb) const {
  const std::vector<Approach>& approaches = rules_->solvers[solver].approaches;
  ++climb.done;
  if (climb.status == Status::Proved) return;
  while (climb.done < approaches.size() && approaches[climb.done].is_repeat &&
         !climb.ran_out.contains(approaches[climb.done].strategy)) {
    ++climb.done;
  }
}

bool Ladder::is_proved_outright() const {
  if (rules_->policy == Policy::First) return std::ranges::any_of(tracks_, &Track::proves);
  return std::ranges::all_of(tracks_, &Track::proves);
}

bool Ladder::needs_whole_budget() const {
  return !is_proved_outright() && std::ranges::any_of(tracks_, [](const Track& track) {
    return track.climbs[0].trial_ran_out;
  });
}

std::vector<std::string> Ladder::provers() const {
  std::vector<std::string> names;
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    if (tracks_[solver].proves()) names.push_back(rules_->solvers[solver].name);
  }
  return names;
}

std::size_t Ladder::first_without_proof() const {
  const auto found = std::ranges::find(tracks_, false, &Track::proves);
  return found == tracks_.end() ? 0 : static_cast<std::size_t>(found - tracks_.begin());
}

bool Ladder::can_climb(std::size_t solver, std::uint32_t seed) const {
  const Climb& climb = tracks_[solver].climbs[seed];
  const std::vector<Approach>& approaches = rules_->solvers[solver].approaches;
  if (climb.done >= approaches.size()) return false;
  // A model of the plain goal may break a law that only another strategy states.
  if (climb.status == Status::Model) return approaches[climb.done].strategy != Strategy::Plain;
  return climb.status == Status::GaveUp || climb.status == Status::OutOfBudget;
}

Ladder::Step Ladder::step(std::size_t solver, std::uint32_t seed) const {
  const Approach& approach = rules_->solvers[solver].approaches[tracks_[solver].climbs[seed].done];
  return {.solver = solver,
          .attempt = {.rung = approach.rung, .seed = seed, .budget = approach.budget},
          .strategy = approach.strategy};
}

std::vector<Ladder::Step> Ladder::unseeded_steps(Reach reach) const {
  const bool one_at_a_time = rules_->policy == Policy::First;
  if (one_at_a_time && is_proved_outright()) return {};
  const auto model = one_at_a_time ? find(Status::Model) : std::nullopt;
  std::vector<Step> steps;
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    const Climb& climb = tracks_[solver].climbs[0];
    if (!can_climb(solver, 0) || (model && model->first != solver)) continue;
    const Approach& approach = rules_->solvers[solver].approaches[climb.done];
    const bool is_first_over_bits = approach.strategy == Strategy::BitVectors && approach.is_quick;
    const bool is_doubtful = reach == Reach::Quick && keeps_running_away(climb.ran_out, approach);
    const bool gets_a_glance =
        is_doubtful && approach.strategy == Strategy::Deep && approach.budget != 0;
    const bool is_beyond_reach =
        (reach == Reach::FirstRung && climb.done > 2 && !is_first_over_bits) ||
        (reach == Reach::Quick && (!approach.is_quick || (is_doubtful && !gets_a_glance))) ||
        (reach == Reach::Trial && climb.trial_ran_out);
    if (is_beyond_reach) continue;
    Step& next = steps.emplace_back(step(solver, 0));
    next.is_trial = reach == Reach::Trial && approach.trial_budget != 0;
    if (next.is_trial) next.attempt.budget = approach.trial_budget;
    if (gets_a_glance) next.attempt.budget = approach.budget / kGlanceDivisor + 1;
  }
  if (!one_at_a_time || steps.empty()) return steps;
  const auto height = [this](const Step& each) { return tracks_[each.solver].climbs[0].done; };
  return {std::ranges::min(steps, {}, height)};
}

std::vector<Ladder::Step> Ladder::control_steps() const {
  std::vector<Step> steps;
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    const Track& track = tracks_[solver];
    if (track.proves() && !track.control) steps.push_back({.solver = solver, .control = true});
  }
  return steps;
}

std::vector<Ladder::Step> Ladder::seeded_steps() const {
  std::vector<Step> steps;
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    if (!tracks_[solver].proves()) continue;
    for (std::uint32_t seed = 1; seed <= rules_->seeds; ++seed) {
      if (can_climb(solver, seed)) steps.push_back(step(solver, seed));
    }
    // Where one proof suffices, the next solver is shuffled only if this one turns out brittle.
    const bool enough = !steps.empty() || seeds_proved(solver) == rules_->seeds;
    if (enough && rules_->policy != Policy::All) break;
  }
  return steps;
}

std::optional<std::pair<std::size_t, const Ladder::Climb*>> Ladder::find(Status status) const {
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    for (const Climb& climb : tracks_[solver].climbs) {
      if (climb.status == status) return std::pair(solver, &climb);
    }
  }
  return std::nullopt;
}

std::uint32_t Ladder::seeds_proved(std::size_t solver) const {
  const std::vector<Climb>& climbs = tracks_[solver].climbs;
  return static_cast<std::uint32_t>(
      std::ranges::count(climbs.begin() + 1, climbs.end(), Status::Proved, &Climb::status));
}

std::optional<std::string> Ladder::dispute() const {
  // A model is of the plain goal, which lacks the laws that another strategy's proof may have used.
  const auto proves_plainly = [](const Climb& climb) {
    return climb.status == Status::Proved && climb.strategy == Strategy::Plain;
  };
  const auto model = find(Status::Model);
  for (std::size_t solver = 0; model && solver < tracks_.size(); ++solver) {
    if (std::ranges::none_of(tracks_[solver].climbs, proves_plainly)) continue;
    return fmt::format("{} proves it, but {} has a model in which it is false",
                       rules_->solvers[solver].name, rules_->solvers[model->first].name);
  }
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    if (tracks_[solver].control != Status::Proved) continue;
    return fmt::format("{} proves it where another solver doesn't, and also proves plain `false`",
                       rules_->solvers[solver].name);
  }
  return std::nullopt;
}

Judgement Ladder::judge() const {
  Judgement judgement{.units = units_, .cached = cached_, .contradictory = contradictory_};
  judgement.stopped = find(Status::Stopped).has_value();
  for (const Track& track : tracks_) {
    judgement.rungs_climbed = std::max(judgement.rungs_climbed, track.climbs[0].done);
  }
  if (const auto error = find(Status::Error)) {
    judgement.verdict = Verdict::Error;
    judgement.detail = error->second->detail;
  } else if (auto cause = dispute()) {
    judgement.verdict = Verdict::Disputed;
    judgement.detail = std::move(*cause);
  } else if (rules_->policy == Policy::All ? is_proved_outright() : !provers().empty()) {
    judge_proof(judgement);
  } else {
    judge_failure(judgement);
  }
  return judgement;
}

void Ladder::judge_proof(Judgement& judgement) const {
  std::vector<std::uint32_t> counts;
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    if (!tracks_[solver].proves()) continue;
    if (counts.empty()) {
      const Climb& climb = tracks_[solver].climbs[0];
      judgement.proof_units = climb.last_units;
      // An approach that is never repeated has no more to give than it gave.
      const Approach& approach = rules_->solvers[solver].approaches[climb.done - 1];
      judgement.proof_budget =
          approach.budget == approach.whole_budget ? climb.last_budget : approach.whole_budget;
    }
    counts.push_back(seeds_proved(solver));
    const bool shuffled = tracks_[solver].climbs.back().done > 0;
    if (!shuffled || counts.back() == rules_->seeds) {
      judgement.proved_by.push_back(rules_->solvers[solver].name);
    }
  }
  const std::uint32_t count =
      rules_->policy == Policy::All ? std::ranges::min(counts) : std::ranges::max(counts);
  judgement.verdict = Verdict::Proved;
  if (count == rules_->seeds) return;
  judgement.verdict = Verdict::Brittle;
  judgement.detail = fmt::format("proved under {} of {} shuffled seeds", count, rules_->seeds);
  judgement.proved_by.clear();
}

void Ladder::judge_failure(Judgement& judgement) const {
  if (find(Status::Model)) {
    judgement.verdict = Verdict::Failed;
    return;
  }
  for (std::size_t solver = 0; solver < tracks_.size(); ++solver) {
    judgement.gave_up_early |= can_climb(solver, 0);
  }
  // The first rung gives up on a goal that lacks a fact, and a higher one then searches until its
  // budget ends. Only where the first rung ran out too is the budget the likely trouble.
  judgement.out_of_budget = std::ranges::any_of(
      tracks_, [](const Track& track) { return track.climbs[0].out_of_budget && !track.proves(); });
  if (const auto stop = find(Status::Stopped)) {
    judgement.detail = stop->second->detail;
  } else if (const auto names = provers(); !names.empty()) {
    judgement.detail = fmt::format("only {} proved it, and the policy is `all`", join(names, ", "));
  }
}

}  // namespace b17::verifier
