// What to ask about one goal next, and what the answers add up to. It runs no solver itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "settings.hpp"

namespace b17::verifier {

struct LadderRules {
  struct SolverRungs {
    std::string name;
    std::uint32_t rungs = 1;
    std::vector<std::uint64_t> trial_budgets;  // by rung; without one, a trial is the whole rung
  };
  std::vector<SolverRungs> solvers;
  Policy policy = Policy::First;
  std::uint32_t seeds = 0;
};

// How far a goal may climb for now.
enum class Reach : std::uint8_t {
  FirstRung,
  Trial,  // where a rung gave up, the next gets only its trial budget
  Whole,
};

// All that is known about one goal.
struct Judgement {
  Verdict verdict = Verdict::Unknown;
  std::string detail;  // of `brittle` and `error`; otherwise a line for a note, if any
  std::vector<std::string> proved_by;
  std::uint64_t units = 0;
  std::uint32_t rungs_climbed = 0;
  bool cached = false;
  bool contradictory = false;  // a solver saw its assumptions contradict each other
  bool out_of_budget = false;
  bool stopped = false;  // a wall clock or a memory cap had a part in it
};

std::string verdict_text(const Judgement& judgement);

class Ladder {
 public:
  struct Step {
    std::size_t solver = 0;  // in LadderRules::solvers
    smt::Attempt attempt;
    // In place of the goal, ask for a proof of plain `false`, which only a broken solver gives.
    bool control = false;
  };

  explicit Ladder(const LadderRules& rules);

  // What can be asked at once.
  std::vector<Step> next(Reach reach) const;
  void record(const Step& step, const Reply& reply);

  // Whether, seeds aside, every solver that the policy wants to hear from has proved it.
  bool is_proved_outright() const;
  // Whether a trial budget ran out, so that the whole budget might yet prove it.
  bool needs_whole_budget() const;
  // Those with a proof under their own order.
  std::vector<std::string> provers() const;
  // The first solver without one: only it can say what is wrong.
  std::size_t first_without_proof() const;
  Judgement judge() const;

 private:
  // One solver under one seed.
  struct Climb {
    std::uint32_t rungs = 0;
    smt::Status status = smt::Status::GaveUp;
    std::string detail;
    bool out_of_budget = true;   // on every rung so far
    bool trial_ran_out = false;  // of budget, on the next rung
  };
  struct Track {
    std::vector<Climb> climbs;  // by seed
    std::optional<smt::Status> control;
    bool proves() const { return climbs[0].status == smt::Status::Proved; }
  };

  bool can_climb(std::size_t solver, std::uint32_t seed) const;
  Step step(std::size_t solver, std::uint32_t seed) const;
  std::vector<Step> unseeded_steps(Reach reach) const;
  std::vector<Step> control_steps() const;
  std::vector<Step> seeded_steps() const;
  // The first climb that ended so, and its solver.
  std::optional<std::pair<std::size_t, const Climb*>> find(smt::Status status) const;
  std::uint32_t seeds_proved(std::size_t solver) const;
  std::optional<std::string> dispute() const;
  void judge_proof(Judgement& judgement) const;
  void judge_failure(Judgement& judgement) const;

  const LadderRules* rules_;
  std::vector<Track> tracks_;
  std::uint64_t units_ = 0;
  bool cached_ = true;
  bool contradictory_ = false;
};

}  // namespace b17::verifier
