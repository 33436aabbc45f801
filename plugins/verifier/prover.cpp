#include "prover.hpp"

#include <utility>

namespace b17::verifier {
namespace {

QueryPtr control_query() {
  smt::Query query;
  query.claim = query.formulas.truth(false);
  return encoded(query);
}

}  // namespace

void Prover::climb(const GoalIndexes& goals, bool first_rung,
                   std::function<void(std::uint32_t)> each, Task then) {
  const auto start = [this, goals, first_rung, each = std::move(each)](std::size_t index,
                                                                       const Task& done) {
    advance(goals[index], first_rung, nullptr, [goal = goals[index], each, done] {
      each(goal);
      done();
    });
  };
  session_.dispatcher.for_each(goals.size(), start, std::move(then));
}

void Prover::advance(std::uint32_t goal, bool first_rung, QueryPtr query, const Task& done) {
  const std::vector<Ladder::Step> steps = ladders_.at(goal).next(first_rung);
  if (steps.empty()) {
    done();
    return;
  }
  if (!query) query = encoded(make_query(goals_, goals_.goals[goal]));
  std::vector<Errand> errands;
  errands.reserve(steps.size());
  for (const Ladder::Step& step : steps) {
    errands.push_back(
        {step.control ? control_query() : query, session_.solvers[step.solver], step.attempt});
  }
  session_.dispatcher.ask_all(errands, [=, this](const std::vector<Reply>& replies) {
    for (std::size_t i = 0; i < steps.size(); ++i) ladders_.at(goal).record(steps[i], replies[i]);
    advance(goal, first_rung, query, done);
  });
}

}  // namespace b17::verifier
