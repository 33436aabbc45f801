#include "diagnosis/explainer.hpp"

#include <algorithm>

namespace b17::verifier {
namespace {

constexpr std::size_t kQuantifiersShown = 3;

using InstanceCounts = std::vector<std::pair<std::string, std::uint64_t>>;

InstanceCounts busiest_quantifiers(const GoalSet& goals, const smt::Exprs& origins,
                                   const smt::Answer& answer) {
  const std::map<smt::Expr, std::string> names(goals.quantifiers.begin(), goals.quantifiers.end());
  std::map<std::string, std::uint64_t> totals;
  for (const auto& [quantifier, count] : answer.instances) {
    if (smt::index(quantifier) >= origins.size()) continue;
    const auto name = names.find(origins[smt::index(quantifier)]);
    if (name != names.end()) totals[name->second] += count;
  }
  InstanceCounts counts(totals.begin(), totals.end());
  std::ranges::sort(counts, [](const auto& left, const auto& right) {
    return left.second != right.second ? left.second > right.second : left.first < right.first;
  });
  counts.resize(std::min(counts.size(), kQuantifiersShown));
  return counts;
}

}  // namespace

Task<> Explainer::explain(const std::vector<Case>& cases) {
  if (!cases.empty()) goals_ = session_.generator.generate(module_, item_, {.explain = true});
  const auto explain_one = [&](std::size_t index) -> Task<> {
    const Case& subject = cases[index];
    explanations_[subject.goal].forgotten = goals_->goals.at(subject.goal).forgotten;
    if (!subject.may_ask) co_return;
    co_await find_failing_part(subject);
    if (subject.count_instances) co_await count_instances(subject);
  };
  co_await session_.dispatcher.for_each(cases.size(), explain_one);
}

Task<> Explainer::find_failing_part(const Case& subject) {
  const Goal& goal = goals_->goals[subject.goal];
  Explanation& explanation = explanations_[subject.goal];
  for (const GoalPart& part : goal.parts) {
    // When all before it hold, the last is to blame; unless the whole was merely too much at once.
    bool fails =
        &part == &goal.parts.back() && (goal.parts.size() == 1 || !subject.count_instances);
    if (!fails) {
      const SolverRequest request = session_.first_rung_request(
          make_query(*goals_, QueryRequest{.claim = part.claim, .facts = goal.facts}),
          subject.solver);
      const Reply reply = co_await session_.dispatcher.ask(request);
      fails = reply.answer.status != smt::Status::Proved;
    }
    if (fails) {
      explanation.failing_part = part;
      co_return;
    }
  }
  explanation.every_part_proves = goal.parts.size() > 1;
}

Task<> Explainer::count_instances(const Case& subject) {
  const Goal& goal = goals_->goals[subject.goal];
  smt::Exprs origins;
  SolverRequest request = session_.first_rung_request(
      make_query(*goals_, {.claim = goal.claim, .facts = goal.facts, .origins = &origins}),
      subject.solver);
  request.attempt.count_instances = true;
  const Reply reply = co_await session_.dispatcher.ask(request);
  explanations_[subject.goal].busiest = busiest_quantifiers(*goals_, origins, reply.answer);
}

}  // namespace b17::verifier
