#include "runs/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"

namespace b17::referee {
namespace {

// Enough for a def that recurses once for each element of the largest input.
constexpr std::uint32_t kMaxCalls = 5'000;

}  // namespace

Harness::Harness(Pipeline& pipeline, ModulePtr task, ModulePtr submission, ModulePtr reference,
                 RunLimits limits, Progress& progress)
    : pipeline_(pipeline),
      task_(std::move(task)),
      submission_(std::move(submission)),
      reference_(std::move(reference)),
      limits_(limits),
      progress_(progress),
      task_program_(pipeline.get<Evaluator>().load(task_)),
      program_(pipeline.get<Evaluator>().load(submission_)),
      reference_program_(pipeline.get<Evaluator>().load(reference_)) {}

std::vector<Values> Harness::inputs(const Item& spec, std::size_t count, std::size_t size) {
  progress_.advance();
  return pipeline_.get<InputSource>().inputs(task_, spec, *task_program_,
                                             {.count = count, .size = size, .solve = size == 0});
}

Truth Harness::admits(const Item& spec, const Values& arguments, std::uint64_t steps) {
  progress_.advance();
  return task_program_->admits(spec, arguments, {.max_steps = steps});
}

bool Harness::breaks_contract(const Item& spec, const Values& arguments, const Values& results) {
  return std::ranges::any_of(spec.postconditions, [&](Term clause) {
    return task_program_->holds(spec, clause, arguments, results, {}) == Truth::False;
  });
}

Trace Harness::run(const Item& spec, const Values& arguments, std::uint64_t steps) {
  progress_.advance();
  return program_->run(*submission_->find(spec.name), arguments,
                       {.max_steps = steps, .max_depth = kMaxCalls});
}

std::optional<Trace> Harness::run_reference(const Item& spec, const Values& arguments) {
  progress_.advance();
  const Item& def = *reference_->find(spec.name);
  if (!def.def) return std::nullopt;
  try {
    return reference_program_->run(def, arguments,
                                   {.max_steps = limits_.steps, .max_depth = kMaxCalls});
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::size_t length_of(const Values& input) {
  std::size_t length = 0;
  for (Values pending = input; !pending.empty();) {
    const Value value = std::move(pending.back());
    pending.pop_back();
    if (value.shape() != Value::Shape::Tuple) length += value.parts().size();
    pending.insert(pending.end(), value.parts().begin(), value.parts().end());
  }
  return length;
}

std::string brief(std::string_view text) {
  constexpr std::size_t kShownBytes = 200;
  return shorten(trim(text), kShownBytes);
}

std::string call_text(const Item& spec, const Values& input) {
  std::string text(spec.name);
  for (const Value& value : input) text += " " + print(value);
  return brief(text);
}

std::string panics_unlike_reference(const Item& spec, const Values& input) {
  return fmt::format("`{}` panics, where the reference returns", call_text(spec, input));
}

}  // namespace b17::referee
