#include "subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"

namespace b17::spec {
namespace {

constexpr std::uint64_t kMostSteps = 300'000;

}  // namespace

Subject::Subject(Pipeline& pipeline, ModulePtr module, const Item& item, SolvingOptions solving)
    : pipeline_(pipeline),
      module_(std::move(module)),
      item_(item),
      outputs_(outputs_of(item)),
      solving_(std::move(solving)),
      program_(pipeline.get<Evaluator>().load(module_)) {}

RunOptions Subject::options() const {
  return {.max_steps = kMostSteps, .cancel = solving_.cancel, .explore = true};
}

bool Subject::has_values() const { return !passes_handles(*module_, item_); }

bool Subject::gives_opaque_value() const {
  const auto is_opaque = [&](const DataType& data) { return module_->item_of(data).is_opaque; };
  return std::ranges::any_of(
      outputs_, [&](const Variable* output) { return holds_data(output->type, is_opaque); });
}

Type Subject::type_of(const Variable& variable) const {
  return run_type(*module_, item_, variable.type);
}

json::array Subject::terms(const Variables& variables, const Values& row) const {
  json::array texts;
  for (const Value& value : row) {
    texts.emplace_back(show(*module_, type_of(*variables[texts.size()]), value));
  }
  return texts;
}

std::string Subject::outcome_text(const Trace& trace) const {
  return show_outcome(*module_, item_, trace);
}

bool Subject::is_possible(const Values& input, const Values& output) const {
  for (std::size_t at = 0; at < output.size(); ++at) {
    const Variable& variable = *outputs_[at];
    if (variable.type.kind() != TypeKind::Slice) continue;
    if (output[at].parts().size() != input[variable.slot].parts().size()) return false;
  }
  return true;
}

bool Subject::has_way_out(const Values& input) {
  if (item_.effects.diverge) return true;
  return item_.effects.panic &&
         (!item_.panic_condition || holds(item_.panic_condition, input, {}) != Truth::False);
}

Truth Subject::admits(const Values& input) { return program_->admits(item_, input, options()); }

Truth Subject::holds(Term clause, const Values& input, const Values& output) {
  if (!is_possible(input, output)) return Truth::Unknown;
  const Truth truth = program_->holds(item_, clause, input, output, options());
  ++evaluations_;
  if (truth == Truth::Unknown) ++undecided_;
  return truth;
}

Truth Subject::allows(const Values& input, const Values& output) {
  if (!is_possible(input, output)) return Truth::False;
  Truth all = Truth::True;
  for (const Term clause : item_.postconditions) {
    const Truth truth = holds(clause, input, output);
    if (truth != Truth::True) all = truth;
    if (all == Truth::False) break;
  }
  return all;
}

Review Subject::review(const Values& input, const Values& output) {
  Review review;
  for (const Term clause : item_.postconditions) {
    const Truth truth = holds(clause, input, output);
    if (truth == Truth::False) review.broken.push_back(clause);
    // After a false clause, a later one may have no value at all.
    if (truth == Truth::Unknown && review.broken.empty()) review.unchecked.push_back(clause);
  }
  return review;
}

std::optional<Trace> Subject::run(const Values& input) {
  if (!item_.def || !called_externs(item_).empty()) return std::nullopt;
  try {
    return program_->run(item_, input, options());
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::vector<Values> Subject::neighbours(const Variables& variables, const Values& row,
                                        bool smaller) const {
  std::vector<Values> rows;
  for (std::size_t at = 0; at < row.size(); ++at) {
    for (Value& value : source().neighbours(*module_, type_of(*variables[at]), row[at], smaller)) {
      rows.emplace_back(row)[at] = std::move(value);
    }
  }
  return rows;
}

std::vector<Value> Subject::literals() const {
  std::vector<Value> found;
  const auto note = [&](Term term) {
    if (term.kind() != Kind::Integer) return;
    const Value value = Value::integer(*Integer::parse(term.text()));
    if (value.as_integer().fits_i64() && std::ranges::count(found, value) == 0) {
      found.push_back(value);
    }
  };
  for (const Term clause : item_.postconditions) walk(clause, note);
  for (const Term clause : item_.preconditions) walk(clause, note);
  for (const Item* definition : definitions_behind(item_)) walk(definition->declaration, note);
  return found;
}

Verification Subject::verify(const ModulePtr& module, VerifyRequest request) const {
  request.solving = solving_;
  if (is_brief_) request.effort = b17::Effort::Quick;
  Verification verification = pipeline_.get<Verifier>().verify(module, request);
  for (const GoalResult& goal : verification.goals) {
    if (goal.verdict < Verdict::Disputed) continue;
    throw Fault(fmt::format("a goal about `{}` is {}", item_.name, goal.verdict_text));
  }
  return verification;
}

bool Subject::has_sound_definitions() {
  if (!sound_) {
    std::vector<const Item*> items = definitions_behind(item_);
    std::erase_if(items, [](const Item* item) { return item->origin == Origin::Core; });
    // An applied spec is known by a contract that only its def, and all that it calls, makes true.
    if (module_->subset() == Subset::Two) items = with_reached(std::move(items), false);
    sound_ = items.empty() ||
             (std::ranges::none_of(items, [](const Item* item) { return lacks_def(*item); }) &&
              is_proved(verify(module_, {.items = items, .explain = false})));
  }
  return *sound_;
}

bool is_proved(const Verification& verification) {
  return std::ranges::all_of(
      verification.goals, [](const GoalResult& goal) { return goal.verdict == Verdict::Proved; });
}

bool is_final_value(const Module& module, Term use) {
  if (use.kind() != Kind::Variable || module.variable(use).holding != Holding::Lent) return false;
  while (use && !is_one_of(use.kind(), Kind::Old, Kind::Ensures, Kind::Cost)) use = use.parent();
  return use && is_one_of(use.kind(), Kind::Ensures, Kind::Cost);
}

json::array clause_texts(const std::vector<Term>& clauses) {
  json::array texts;
  for (const Term clause : clauses) texts.emplace_back(show(clause));
  return texts;
}

}  // namespace b17::spec
