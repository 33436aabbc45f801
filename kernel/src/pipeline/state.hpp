// A pipeline's plan, and those of its stages that have been loaded.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/plugin.hpp"
#include "pipeline/plan.hpp"

namespace b17 {

struct Pipeline::State {
 public:
  State(Pipeline& pipeline, Plan plan) : pipeline_(pipeline), plan_(std::move(plan)) {}
  ~State();
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  Plan& plan() { return plan_; }
  // Loads the stage's plugin and installs it, the first time.
  const Registry& load(const PlannedStage& stage);
  // From the first stage that offers it; null if none does.
  const Command* command(std::string_view name);
  // Of the subset and every stage's name, code and options; the same wherever it is installed.
  std::string digest() const;

 private:
  Pipeline& pipeline_;
  Plan plan_;
  // Recursive, since one stage may ask for another while it is being installed.
  std::recursive_mutex loading_;
  std::set<std::string> installing_;
  std::vector<std::unique_ptr<Registry>> loaded_;
};

StageInfo stage_info(const PlannedStage& stage);

}  // namespace b17
