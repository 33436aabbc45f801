// Settles the goals that follow from their facts by linear arithmetic and plain logic.
#pragma once

#include "b17/stages/proving.hpp"

namespace b17::settle {

class RuleSettler final : public Settler {
 public:
  std::vector<std::string_view> settle(const GoalSet& goals) const override;
};

}  // namespace b17::settle
