#include "solving/prover.hpp"

namespace b17::verifier {
namespace {

QueryPtr control_query() {
  smt::Query query;
  query.claim = query.formulas.truth(false);
  return encoded(query);
}

}  // namespace

Task<> Prover::climb(const GoalIndexes& goals, Reach reach,
                     std::function<void(std::uint32_t)> each) {
  const auto climb_and_tell = [&](std::size_t index) -> Task<> {
    co_await climb_one(goals[index], reach);
    each(goals[index]);
  };
  co_await session_.dispatcher.for_each(goals.size(), climb_and_tell);
}

Task<> Prover::climb_one(std::uint32_t goal, Reach reach) {
  Ladder& ladder = ladders_.at(goal);
  QueryPtr query;
  while (true) {
    const std::vector<Ladder::Step> steps = ladder.next(reach);
    if (steps.empty()) co_return;
    if (!query) query = encoded(make_query(goals_, goals_.goals[goal]));
    std::vector<SolverRequest> requests;
    requests.reserve(steps.size());
    for (const Ladder::Step& step : steps) {
      requests.push_back(
          {step.control ? control_query() : query, session_.solvers[step.solver], step.attempt});
    }
    const std::vector<Reply> replies = co_await session_.dispatcher.ask_all(requests);
    for (std::size_t i = 0; i < steps.size(); ++i) ladder.record(steps[i], replies[i]);
  }
}

}  // namespace b17::verifier
