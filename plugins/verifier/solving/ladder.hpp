// What to ask about one goal next, and what the answers add up to. It runs no solver itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "settings.hpp"
#include "solving/approaches.hpp"

namespace b17::verifier {

struct LadderRules {
  struct SolverPlan {
    std::string name;
    std::vector<Approach> approaches;  // at least one
  };
  std::vector<SolverPlan> solvers;
  Policy policy = Policy::First;
  std::uint32_t seeds = 0;
};

// How far a goal may climb for now.
enum class Reach : std::uint8_t {
  FirstRung,  // the plain goal, the two cheapest other strategies, and bit-vectors
  Quick,
  Trial,  // where the first rung gave up, a higher one gets only its trial budget
  Whole,
};

// All that is known about one goal.
struct Judgement {
  Verdict verdict = Verdict::Unknown;
  std::string detail;  // of `brittle` and `error`; otherwise a line for a note, if any
  std::vector<std::string> proved_by;
  std::uint64_t units = 0;
  std::uint32_t rungs_climbed = 0;  // how many approaches were reached
  bool cached = false;
  bool contradictory = false;  // a solver saw its assumptions contradict each other
  bool out_of_budget = false;
  bool stopped = false;        // a wall clock or a memory cap had a part in it
  bool gave_up_early = false;  // as GoalResult has it
  // Of a proof: the units of the attempt that found it, and the whole budget of its rung.
  std::uint64_t proof_units = 0;
  std::uint64_t proof_budget = 0;
};

std::string verdict_text(const Judgement& judgement);

class Ladder {
 public:
  struct Step {
    std::size_t solver = 0;  // in LadderRules::solvers
    smt::Attempt attempt;
    // In place of the goal, ask for a proof of plain `false`, which only a broken solver gives.
    bool control = false;
    Strategy strategy = Strategy::Plain;
    bool is_trial = false;
  };

  explicit Ladder(const LadderRules& rules);

  // What can be asked at once.
  std::vector<Step> next(Reach reach) const;
  void record(const Step& step, const Reply& reply);
  // Spares the first approach, where a series has already spent as much on the goal in vain.
  void note_first_rung_ran_out();
  // Passes over a step whose query has been asked already.
  void skip(const Step& step);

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
    std::uint32_t done = 0;               // how many approaches
    Strategy strategy = Strategy::Plain;  // of the last answer
    std::uint64_t last_units = 0;
    std::uint64_t last_budget = 0;
    std::set<Strategy> ran_out;  // of budget
    smt::Status status = smt::Status::GaveUp;
    std::string detail;
    bool out_of_budget = false;  // the plain goal, on the first rung
    bool trial_ran_out = false;  // of budget, on the next approach
  };
  struct Track {
    std::vector<Climb> climbs;  // by seed
    std::optional<smt::Status> control;
    bool proves() const { return climbs[0].status == smt::Status::Proved; }
  };

  void advance(std::size_t solver, Climb& climb) const;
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
