#include "runs/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"

namespace b17::referee {
namespace {

// Enough for a def that recurses once for each element of the largest input.
constexpr std::uint32_t kMaxCalls = 5'000;
constexpr std::uint64_t kSlowestExcused = 1'000;
constexpr std::size_t kShownBytes = 200;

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
  if (!is_runnable(*submission_, spec)) return {};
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

std::optional<Trace> Harness::run_reference(const Item& spec, const Values& arguments,
                                            std::optional<std::uint64_t> steps) {
  progress_.advance();
  const Item& def = *reference_->find(spec.name);
  if (!def.def || !is_runnable(*reference_, spec)) return std::nullopt;
  try {
    return reference_program_->run(
        def, arguments, {.max_steps = steps.value_or(limits_.steps), .max_depth = kMaxCalls});
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

bool Harness::is_way_out(const Item& spec, const Trace& trace) {
  return trace.outcome == Outcome::Panic ||
         (trace.outcome == Outcome::Limit && spec.effects.diverge);
}

bool Harness::is_shirking(const Trace& trace, const Trace& reference, std::uint64_t steps) {
  return reference.outcome == Outcome::Ok &&
         (trace.outcome == Outcome::Panic || reference.steps <= steps / kSlowestExcused);
}

std::string Harness::shirking_text(const Item& spec, const Values& input,
                                   const Trace& trace) const {
  return fmt::format("`{}` {}, where the reference returns", call_text(*task_, spec, input),
                     trace.outcome == Outcome::Panic ? "panics" : "does not end within the limits");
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

std::string brief(std::string_view text) { return shorten(trim(text), kShownBytes); }

bool is_runnable(const Module& submission, const Item& spec) {
  return !touches_outside(submission, *submission.find(spec.name));
}

std::string call_text(const Module& module, const Item& spec, const Values& input) {
  std::vector<std::string> arguments;
  for (const Type type : run_types(module, spec, spec.parameters)) {
    arguments.push_back(show(module, type, input.at(arguments.size()), kShownBytes + 1));
  }
  if (module.tree().spelling() == Spelling::Infix) {
    return brief(fmt::format("{}({})", spec.name, join(arguments, ", ")));
  }
  return brief(fmt::format("{} {}", spec.name, join(arguments, " ")));
}

}  // namespace b17::referee
