#include "solving/prover.hpp"

#include <utility>

namespace b17::verifier {
namespace {

QueryPtr control_query() {
  smt::Query query;
  query.claim = query.formulas.truth(false);
  return encoded(query);
}

}  // namespace

void Prover::climb(const GoalIndexes& goals, Reach reach, std::function<void(std::uint32_t)> each,
                   Task then) {
  const auto start = [this, goals, reach, each = std::move(each)](std::size_t index,
                                                                  const Task& done) {
    advance(goals[index], reach, nullptr, [goal = goals[index], each, done] {
      each(goal);
      done();
    });
  };
  session_.dispatcher.for_each(goals.size(), start, std::move(then));
}

void Prover::advance(std::uint32_t goal, Reach reach, QueryPtr query, const Task& done) {
  const std::vector<Ladder::Step> steps = ladders_.at(goal).next(reach);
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
    advance(goal, reach, query, done);
  });
}

}  // namespace b17::verifier
