// Asks, at quick budgets, why goals are unproved: which conjunct fails, what used up the budget,
// and whether a `requires` would do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "b17/value.hpp"
#include "diagnosis/busy_quantifiers.hpp"
#include "session.hpp"

namespace b17::verifier {

struct Explanation {
  std::optional<GoalPart> failing_part;
  bool every_part_proves = false;
  std::vector<Forgotten> forgotten;
  std::vector<BusyQuantifier> busiest;
  std::vector<const Variable*> unbounded;  // parameters: the goal is proved once they are small
};

// It must outlive the work that it starts.
class Explainer {
 public:
  struct Case {
    std::uint32_t goal = 0;
    std::size_t solver = 0;
    bool may_ask = true;                     // about its parts and parameters
    const Values* breaking_input = nullptr;  // on which a run breaks it
    bool ran_out = false;                    // of the first rung's budget
    bool is_frugal = false;                  // its item is refuted, so no answer is worth a wait
  };

  Explainer(Session& session, const Module& module, const Item& item, Guesses guesses)
      : session_(session), module_(module), item_(item), guesses_(std::move(guesses)) {}

  Task<> explain(const std::vector<Case>& cases);
  const Explanation& explanation(std::uint32_t goal) { return explanations_[goal]; }

 private:
  enum class PartVerdict : std::uint8_t { ProvedPlainly, Proved, Unproved, Undecided };

  GoalSet& goals_under(Strategy strategy);
  Task<> find_failing_part(const Case& subject);
  Task<> find_broken_part(const Case& subject);
  Task<PartVerdict> try_part(const Case& subject, std::size_t part, bool only_plainly = false);
  Task<bool> proves_part_by_bits(const Case& subject, std::size_t part);
  Task<> count_instances(const Case& subject);
  Task<> find_unbounded_parameters(const Case& subject);
  Task<bool> proves_if_small(const Case& subject, const std::vector<const Variable*>& parameters);

  Session& session_;
  const Module& module_;
  const Item& item_;
  Guesses guesses_;
  std::map<Strategy, GoalSet> goals_;  // generated again, with what only a diagnostic needs
  std::map<std::uint32_t, Explanation> explanations_;
};

}  // namespace b17::verifier
