// Asks first rungs why goals are unproved: which conjunct fails, and what used up the budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "session.hpp"

namespace b17::verifier {

struct Explanation {
  std::optional<GoalPart> failing_part;
  bool every_part_proves = false;
  std::vector<Forgotten> forgotten;
  std::vector<std::pair<std::string, std::uint64_t>> busiest;  // quantifiers and their instances
};

// It must outlive the work that it starts.
class Explainer {
 public:
  struct Case {
    std::uint32_t goal = 0;
    std::size_t solver = 0;
    bool may_ask = true;
    bool count_instances = false;
  };

  Explainer(Session& session, const Module& module, const Item& item)
      : session_(session), module_(module), item_(item) {}

  Task<> explain(const std::vector<Case>& cases);
  const Explanation& explanation(std::uint32_t goal) { return explanations_[goal]; }

 private:
  Task<> find_failing_part(const Case& subject);
  Task<> count_instances(const Case& subject);

  Session& session_;
  const Module& module_;
  const Item& item_;
  std::optional<GoalSet> goals_;  // generated again, with what only a diagnostic needs
  std::map<std::uint32_t, Explanation> explanations_;
};

}  // namespace b17::verifier
