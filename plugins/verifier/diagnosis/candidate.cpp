#include "diagnosis/candidate.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "b17/kit/run_types.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kMaxDataDepth = 3;
constexpr std::size_t kMaxWatches = 1000;

}  // namespace

CandidateReader::CandidateReader(const Module& module, GoalSet& goals, const InputSource& source,
                                 std::int64_t length)
    : module_(module),
      goals_(goals),
      source_(source),
      length_(length),
      goal_terms_(goals.formulas.size()) {
  for (std::size_t i = 0; i < goals.parameters.size(); ++i) {
    parameters_.push_back(plan(goals.item->parameters[i]->type, goals.parameters[i], 0));
  }
}

QueryRequest CandidateReader::question(const Goal& goal) const {
  return {.claim = goal.claim, .facts = goal.facts, .also_assume = limits_, .watch = watched_};
}

std::optional<Value> CandidateReader::smallest(Type type) const {
  return source_.smallest(module_, run_type(module_, *goals_.item, type));
}

std::size_t CandidateReader::watch(smt::Expr term) {
  watched_.push_back(term);
  return watched_.size() - 1;
}

CandidateReader::Plan CandidateReader::plan(Type type, smt::Expr term, std::size_t depth) {
  smt::Formulas& formulas = goals_.formulas;
  Plan result{type};
  if (watched_.size() >= kMaxWatches) return result;
  if (type.is_sized_integer()) {
    // Saying so also shows the term to the solver, which then fires the contract's quantifiers.
    limits_.push_back(formulas.less_equal(formulas.number(type.format().min()), term));
    limits_.push_back(formulas.less_equal(term, formulas.number(type.format().max())));
  }
  // Past the usual depth it follows only the fields that the goals read.
  const bool is_read = smt::index(term) < goal_terms_;
  if (type.kind() == TypeKind::Bool || type.is_integer()) {
    result.watches = {watch(term)};
  } else if (type.is_sequence()) {
    plan_sequence(result, term, depth);
  } else if (type.kind() == TypeKind::Tuple) {
    auto& parts = result.parts.emplace_back();
    for (std::uint32_t i = 0; i < type.arguments().size(); ++i) {
      parts.push_back(plan(type.arguments()[i], formulas.project(0, i, term), depth));
    }
  } else if (type.kind() == TypeKind::Data && (depth < kMaxDataDepth || is_read)) {
    plan_data(result, term, depth);
  }
  return result;
}

void CandidateReader::plan_sequence(Plan& sequence, smt::Expr term, std::size_t depth) {
  smt::Formulas& formulas = goals_.formulas;
  const auto sort =
      std::ranges::find(goals_.sequences, formulas.sort_of(term), &SequenceSort::sort);
  if (sort == goals_.sequences.end()) return;
  const smt::Expr length = formulas.apply(sort->length, {term});
  limits_.push_back(formulas.less_equal(length, formulas.number(length_)));
  limits_lengths_ = true;
  sequence.watches = {watch(length)};
  auto& elements = sequence.parts.emplace_back();
  for (std::int64_t i = 0; i < length_; ++i) {
    const smt::Expr element = formulas.apply(sort->element, {term, formulas.number(i)});
    elements.push_back(plan(sequence.type.element(), element, depth));
  }
}

void CandidateReader::plan_data(Plan& data, smt::Expr term, std::size_t depth) {
  smt::Formulas& formulas = goals_.formulas;
  const auto& constructors = data.type.data().constructors;
  for (std::uint32_t c = 0; c < constructors.size(); ++c) {
    data.watches.push_back(watch(formulas.test(c, term)));
    auto& fields = data.parts.emplace_back();
    for (std::uint32_t f = 0; f < constructors[c].fields.size(); ++f) {
      const Type type = module_.types().field_type(data.type, c, f);
      fields.push_back(plan(type, formulas.project(c, f, term), depth + 1));
    }
  }
}

std::optional<Values> CandidateReader::read(const smt::Answer& answer) const {
  const bool has_model = answer.status == smt::Status::Model ||
                         answer.status == smt::Status::GaveUp ||
                         answer.status == smt::Status::OutOfBudget;
  if (!has_model || answer.values.size() != watched_.size()) return std::nullopt;
  if (parameters_.size() != goals_.item->parameters.size()) return std::nullopt;
  return read(parameters_, parameters_.size(), answer);
}

std::optional<Values> CandidateReader::read(const std::vector<Plan>& plans, std::size_t count,
                                            const smt::Answer& answer) const {
  Values values;
  for (std::size_t i = 0; i < count; ++i) {
    auto value = read(plans[i], answer);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

std::optional<Value> CandidateReader::read(const Plan& plan, const smt::Answer& answer) const {
  const auto number = [&](std::size_t watch) {
    return answer.values[plan.watches[watch]].value_or(0);
  };
  const TypeKind kind = plan.type.kind();
  if (plan.watches.empty() && plan.parts.empty()) return smallest(plan.type);
  if (kind == TypeKind::Bool) return Value::boolean(number(0) != 0);
  if (plan.type.is_integer()) {
    if (plan.type.is_sized_integer() && !plan.type.format().holds(number(0))) return std::nullopt;
    return Value::integer(number(0));
  }
  if (plan.type.is_sequence()) {
    if (number(0) < 0 || number(0) > length_) return std::nullopt;
    auto elements = read(plan.parts[0], static_cast<std::size_t>(number(0).to_i64()), answer);
    return elements ? std::optional(Value::sequence(std::move(*elements))) : std::nullopt;
  }
  for (std::size_t c = 0; c < plan.parts.size(); ++c) {
    if (kind == TypeKind::Data && number(c) == 0) continue;
    auto parts = read(plan.parts[c], plan.parts[c].size(), answer);
    if (!parts) return std::nullopt;
    if (kind == TypeKind::Tuple) return Value::tuple(std::move(*parts));
    return Value::data(std::string(plan.type.data().constructors[c].name), std::move(*parts));
  }
  return smallest(plan.type);
}

}  // namespace b17::verifier
