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

void Explainer::explain(const std::vector<Case>& cases, Task then) {
  if (!cases.empty()) goals_ = session_.generator.generate(module_, item_, {.explain = true});
  const auto start = [this, cases](std::size_t index, const Task& done) {
    const Case& subject = cases[index];
    explanations_[subject.goal].forgotten = goals_->goals.at(subject.goal).forgotten;
    if (!subject.may_ask) {
      done();
      return;
    }
    find_failing_part(subject, 0, [this, subject, done] { count_instances(subject, done); });
  };
  session_.dispatcher.for_each(cases.size(), start, std::move(then));
}

void Explainer::find_failing_part(const Case& subject, std::size_t part, const Task& then) {
  const Goal& goal = goals_->goals[subject.goal];
  Explanation& explanation = explanations_[subject.goal];
  // When all before it hold, the last is to blame; unless the whole was merely too much at once.
  const bool is_last = part + 1 == goal.parts.size();
  if (is_last && (part == 0 || !subject.count_instances)) {
    explanation.failing_part = goal.parts[part];
  }
  if (explanation.failing_part || part == goal.parts.size()) {
    explanation.every_part_proves = !explanation.failing_part && part > 1;
    then();
    return;
  }
  const smt::Query query =
      make_query(*goals_, QueryRequest{.claim = goal.parts[part].claim, .facts = goal.facts});
  const auto follow = [this, subject, part, then](const Reply& reply) {
    if (reply.answer.status == smt::Status::Proved) {
      find_failing_part(subject, part + 1, then);
      return;
    }
    explanations_[subject.goal].failing_part = goals_->goals[subject.goal].parts[part];
    then();
  };
  session_.dispatcher.ask(session_.side_question(query, subject.solver), follow);
}

void Explainer::count_instances(const Case& subject, const Task& then) {
  if (!subject.count_instances) {
    then();
    return;
  }
  const Goal& goal = goals_->goals[subject.goal];
  smt::Exprs origins;
  const smt::Query query =
      make_query(*goals_, {.claim = goal.claim, .facts = goal.facts, .origins = &origins});
  Errand errand = session_.side_question(query, subject.solver);
  errand.attempt.count_instances = true;
  session_.dispatcher.ask(errand, [this, subject, origins, then](const Reply& reply) {
    explanations_[subject.goal].busiest = busiest_quantifiers(*goals_, origins, reply.answer);
    then();
  });
}

}  // namespace b17::verifier
