#include "command/kernel_check.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "b17/support/status_line.hpp"

namespace b17::recheck {

void check_by_kernel(ProofKernel& kernel, KernelOptions options,
                     std::vector<RecheckedItem>& items) {
  std::vector<RecheckedGoal*> goals;
  std::vector<const smt::Query*> problems;
  for (RecheckedItem& item : items) {
    for (RecheckedGoal& goal : item.goals) {
      if (!goal.confirmed) continue;
      goals.push_back(&goal);
      problems.push_back(goal.problem.get());
    }
  }
  StatusLine status;
  options.progress = [&](std::size_t done, std::size_t total) {
    status.show(fmt::format("{} of {} theorems", done, total));
  };
  const std::vector<KernelVerdict> verdicts = kernel.check(problems, options);
  for (std::size_t at = 0; at < goals.size(); ++at) {
    if (verdicts.at(at).accepted) goals[at]->tier = Tier::KernelChecked;
    goals[at]->theorem = verdicts[at].theorem;
    goals[at]->reason = verdicts[at].reason;
  }
}

}  // namespace b17::recheck
