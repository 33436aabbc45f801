#include "runs/harness.hpp"

#include <algorithm>
#include <utility>

#include "b17/errors.hpp"

namespace b17::referee {
namespace {

// Enough for a def that recurses once for each element of the largest input.
constexpr std::uint32_t kMaxCalls = 5'000;

}  // namespace

Bench::Bench(Pipeline& pipeline, ModulePtr task, ModulePtr submission, ModulePtr reference,
             RunLimits limits)
    : pipeline_(pipeline),
      task_(std::move(task)),
      submission_(std::move(submission)),
      reference_(std::move(reference)),
      limits_(limits),
      task_program_(pipeline.get<Evaluator>().load(task_)),
      program_(pipeline.get<Evaluator>().load(submission_)),
      reference_program_(pipeline.get<Evaluator>().load(reference_)) {}

std::vector<Values> Bench::inputs(const Item& spec, std::size_t count, std::size_t size) {
  return pipeline_.get<InputSource>().inputs(task_, spec, *task_program_,
                                             {.count = count, .size = size, .solve = size == 0});
}

bool Bench::admits(const Item& spec, const Values& arguments) {
  return task_program_->admits(spec, arguments, {}) == Truth::True;
}

bool Bench::breaks_contract(const Item& spec, const Values& arguments, const Values& results) {
  return std::ranges::any_of(spec.postconditions, [&](Term clause) {
    return task_program_->holds(spec, clause, arguments, results, {}) == Truth::False;
  });
}

Trace Bench::run(const Item& spec, const Values& arguments, std::uint64_t steps) {
  return program_->run(*submission_->find(spec.name), arguments,
                       {.max_steps = steps, .max_depth = kMaxCalls});
}

std::optional<Trace> Bench::run_reference(const Item& spec, const Values& arguments) {
  const Item& def = *reference_->find(spec.name);
  if (!def.def) return std::nullopt;
  try {
    return reference_program_->run(def, arguments,
                                   {.max_steps = limits_.steps, .max_depth = kMaxCalls});
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

}  // namespace b17::referee
