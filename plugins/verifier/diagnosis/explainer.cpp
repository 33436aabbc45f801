#include "diagnosis/explainer.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "solving/strategies.hpp"

namespace b17::verifier {
namespace {

constexpr std::uint64_t kFrugalBudgetDivisor = 8;
// Sums of a few products of such numbers fit an i64.
constexpr std::int64_t kSmallMagnitude = std::int64_t{1} << 30;
constexpr std::size_t kMostParametersTriedAlone = 4;
constexpr std::size_t kMostElementsPinned = 16;

std::optional<SequenceSort> sequence_sort(const GoalSet& goals, smt::Expr term) {
  const auto found =
      std::ranges::find(goals.sequences, goals.formulas.sort_of(term), &SequenceSort::sort);
  return found == goals.sequences.end() ? std::nullopt : std::optional(*found);
}

// Adds facts that say the term has this value, as far as it is made of scalars and sequences.
void pin(GoalSet& goals, smt::Expr term, const Value& value, smt::Exprs& facts) {
  smt::Formulas& formulas = goals.formulas;
  const auto number = [&](std::size_t n) { return formulas.number(static_cast<std::int64_t>(n)); };
  if (value.shape() == Value::Shape::Bool) {
    facts.push_back(value.as_bool() ? term : formulas.negation(term));
  } else if (formulas.sort_of(term) == smt::kInt) {
    facts.push_back(formulas.equal(term, formulas.number(value.as_integer())));
  } else if (const auto sequence = sequence_sort(goals, term)) {
    const Values& elements = value.parts();
    facts.push_back(
        formulas.equal(formulas.apply(sequence->length, {term}), number(elements.size())));
    for (std::size_t i = 0; i < std::min(elements.size(), kMostElementsPinned); ++i) {
      pin(goals, formulas.apply(sequence->element, {term, number(i)}), elements[i], facts);
    }
  }
}

// With an input, a part that is false only for other inputs is proved, and so escapes the blame.
QueryRequest part_question(GoalSet& goals, const Goal& goal, std::size_t part,
                           const Values* input) {
  QueryRequest request{.claim = goal.parts[part].claim, .facts = goal.facts};
  for (std::size_t i = 0; input != nullptr && i < input->size(); ++i) {
    pin(goals, goals.parameters.at(i), (*input)[i], request.also_assume);
  }
  return request;
}

// That an integer parameter is small, or a sequence short.
smt::Expr is_small(GoalSet& goals, const Variable& parameter) {
  smt::Formulas& formulas = goals.formulas;
  smt::Expr size = goals.parameters.at(parameter.slot);
  if (!parameter.type.is_integer()) {
    const auto sequence = sequence_sort(goals, size);
    if (!sequence) return formulas.truth(true);
    size = formulas.apply(sequence->length, {size});
  }
  return formulas.conjunction({formulas.less_equal(formulas.number(-kSmallMagnitude), size),
                               formulas.less_equal(size, formulas.number(kSmallMagnitude))});
}

}  // namespace

GoalSet& Explainer::goals_under(Strategy strategy) {
  if (const auto known = goals_.find(strategy); known != goals_.end()) return known->second;
  GoalSet goals = session_.generator.generate(
      module_, item_, {.explain = true, .strategy = strategy, .guesses = guesses_});
  return goals_.emplace(strategy, std::move(goals)).first->second;
}

Task<> Explainer::explain(const std::vector<Case>& cases) {
  const auto explain_one = [&](std::size_t index) -> Task<> {
    const Case& subject = cases[index];
    const Goal& goal = goals_under(Strategy::Plain).goals.at(subject.goal);
    explanations_[subject.goal].forgotten = goal.forgotten;
    if (subject.breaking_input != nullptr) {
      if (subject.may_ask) co_await find_broken_part(subject);
      co_return;
    }
    if (subject.may_ask) co_await find_failing_part(subject);
    if (subject.is_frugal) co_return;
    if (subject.ran_out) co_await count_instances(subject);
    if (subject.may_ask && goal.site.family == Family::Overflow) {
      co_await find_unbounded_parameters(subject);
    }
  };
  co_await session_.dispatcher.for_each(cases.size(), explain_one);
}

Task<> Explainer::find_failing_part(const Case& subject) {
  const std::vector<GoalPart>& parts = goals_under(Strategy::Plain).goals[subject.goal].parts;
  Explanation& explanation = explanations_[subject.goal];
  bool all_were_easy = true;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    // When all before it hold, the last is to blame; unless the whole was merely too much at once,
    // or its parts need different strategies.
    const bool is_only_suspect =
        part + 1 == parts.size() && (part == 0 || (all_were_easy && !subject.ran_out));
    PartVerdict verdict = PartVerdict::Unproved;
    if (!is_only_suspect) verdict = co_await try_part(subject, part);
    if (verdict == PartVerdict::Unproved) explanation.failing_part = parts[part];
    if (verdict == PartVerdict::Unproved || verdict == PartVerdict::Undecided) co_return;
    all_were_easy &= verdict == PartVerdict::ProvedPlainly;
  }
  explanation.every_part_proves = parts.size() > 1;
}

// Some part is false, so if only one lacks a plain proof no other strategy need be asked.
Task<> Explainer::find_broken_part(const Case& subject) {
  const std::vector<GoalPart>& parts = goals_under(Strategy::Plain).goals[subject.goal].parts;
  std::vector<std::size_t> suspects;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    PartVerdict verdict = PartVerdict::Unproved;
    if (part + 1 < parts.size() || !suspects.empty()) {
      verdict = co_await try_part(subject, part, /*only_plainly=*/true);
    }
    if (verdict != PartVerdict::ProvedPlainly) suspects.push_back(part);
  }
  for (const std::size_t part : suspects) {
    PartVerdict verdict = PartVerdict::Unproved;
    if (part != suspects.back()) verdict = co_await try_part(subject, part);
    if (verdict == PartVerdict::Unproved) explanations_[subject.goal].failing_part = parts[part];
    if (verdict == PartVerdict::Unproved || verdict == PartVerdict::Undecided) co_return;
  }
}

// By the same quick approaches as a goal, so that no part is blamed for want of a law.
Task<Explainer::PartVerdict> Explainer::try_part(const Case& subject, std::size_t part,
                                                 bool only_plainly) {
  const SolverId solver = session_.solvers[subject.solver];
  std::set<std::pair<std::uint32_t, std::string>> asked;
  PartVerdict verdict = PartVerdict::Unproved;
  for (const Approach& approach : session_.rules.solvers[subject.solver].approaches) {
    if (approach.is_quick && approach.strategy == Strategy::BitVectors) {
      const bool is_proved = co_await proves_part_by_bits(subject, part);
      if (is_proved) co_return PartVerdict::ProvedPlainly;
      continue;
    }
    if (!approach.is_quick || (only_plainly && approach.strategy != Strategy::Plain)) continue;
    if (!suits(approach.strategy, item_)) continue;
    GoalSet& goals = goals_under(approach.strategy);
    const Goal& goal = goals.goals.at(subject.goal);
    if (part >= goal.parts.size()) continue;
    const Rung& rung = session_.dispatcher.solvers().rungs(solver).at(approach.rung);
    const std::uint64_t budget = subject.is_frugal
                                     ? quick_budget_of(rung) / kFrugalBudgetDivisor + 1
                                     : session_.explaining_budget(rung);
    const SolverRequest request{
        encoded(query_under(approach.strategy, goals,
                            part_question(goals, goal, part, subject.breaking_input))),
        solver,
        {.rung = approach.rung, .budget = budget == rung.budget ? 0 : budget}};
    if (!asked.emplace(approach.rung, request.query->digest).second) continue;
    const Reply reply = co_await session_.dispatcher.ask(request);
    const smt::Status status = reply.answer.status;
    const bool is_plain = approach.strategy == Strategy::Plain;
    if (status == smt::Status::Proved) {
      co_return is_plain ? PartVerdict::ProvedPlainly : PartVerdict::Proved;
    }
    if (status == smt::Status::Stopped || status == smt::Status::Error) {
      co_return PartVerdict::Undecided;
    }
    if (status == smt::Status::OutOfBudget && subject.is_frugal) verdict = PartVerdict::Undecided;
  }
  co_return verdict;
}

Task<bool> Explainer::proves_part_by_bits(const Case& subject, std::size_t part) {
  GoalSet& goals = goals_under(Strategy::Plain);
  const QueryRequest question =
      part_question(goals, goals.goals.at(subject.goal), part, subject.breaking_input);
  const auto request = session_.bit_vector_request(goals, question, subject.solver,
                                                   subject.is_frugal ? kFrugalBudgetDivisor : 1);
  if (!request) co_return false;
  const Reply reply = co_await session_.dispatcher.ask(*request);
  co_return reply.answer.status == smt::Status::Proved;
}

Task<> Explainer::count_instances(const Case& subject) {
  const GoalSet& goals = goals_under(Strategy::Plain);
  const Goal& goal = goals.goals[subject.goal];
  smt::Exprs origins;
  SolverRequest request = session_.first_rung_request(
      make_query(goals, {.claim = goal.claim, .facts = goal.facts, .origins = &origins}),
      subject.solver);
  request.attempt.count_instances = true;
  const Reply reply = co_await session_.dispatcher.ask(request);
  explanations_[subject.goal].busiest = busiest_quantifiers(goals, origins, reply.answer);
}

Task<> Explainer::find_unbounded_parameters(const Case& subject) {
  std::vector<const Variable*> all = item_.parameters;
  std::erase_if(all, [](const Variable* parameter) {
    return !parameter->type.is_integer() && !parameter->type.is_sequence();
  });
  if (all.empty()) co_return;
  const bool all_suffice = co_await proves_if_small(subject, all);
  if (!all_suffice) co_return;
  explanations_[subject.goal].unbounded = all;
  if (all.size() == 1 || all.size() > kMostParametersTriedAlone) co_return;
  for (const Variable* parameter : all) {
    const std::vector<const Variable*> one(1, parameter);
    const bool suffices = co_await proves_if_small(subject, one);
    if (!suffices) continue;
    explanations_[subject.goal].unbounded = one;
    co_return;
  }
}

Task<bool> Explainer::proves_if_small(const Case& subject,
                                      const std::vector<const Variable*>& parameters) {
  GoalSet& goals = goals_under(Strategy::Plain);
  const Goal& goal = goals.goals[subject.goal];
  QueryRequest query{.claim = goal.claim, .facts = goal.facts};
  for (const Variable* parameter : parameters) {
    query.also_assume.push_back(is_small(goals, *parameter));
  }
  const SolverRequest request =
      session_.first_rung_request(make_query(goals, query), subject.solver);
  const Reply reply = co_await session_.dispatcher.ask(request);
  co_return reply.answer.status == smt::Status::Proved && !reply.answer.contradictory;
}

}  // namespace b17::verifier
