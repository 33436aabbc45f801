#include "exam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"

namespace b17::gym {
namespace {

constexpr std::size_t kLargeEvery = 5;
constexpr std::uint32_t kMaxCalls = 5'000;
constexpr std::size_t kLongestShown = 200;

std::string print_all(const Values& values) {
  std::vector<std::string> terms;
  for (const Value& value : values) terms.push_back(print(value));
  return join(terms, " ");
}

}  // namespace

std::size_t Marks::count(Mark mark) const {
  return static_cast<std::size_t>(std::ranges::count(each, mark));
}

void Marks::add(Mark mark, std::string why) {
  each.push_back(mark);
  if (mark <= worst) return;
  worst = mark;
  detail = std::move(why);
}

Exam::Exam(Pipeline& pipeline, const Task& task, std::uint64_t seed)
    : pipeline_(pipeline),
      task_(task),
      reference_(family_of(task.id) == kPool ? nullptr : find_reference(name_of(task.id))) {
  if (is_independent()) {
    generate(seed);
  } else {
    draw(seed);
  }
  std::string text;
  for (const Values& input : inputs_) text += print_all(input) + "\n";
  sha256_ = sha256(text);
}

void Exam::generate(std::uint64_t seed) {
  SplitMix64 random(seed);
  for (std::size_t number = 1; number <= kExamInputs; ++number) {
    const InputSize size = number % kLargeEvery == 0 ? InputSize::Large : InputSize::Small;
    inputs_.push_back(reference_->generate(random, size));
  }
}

// The draws see the task's own solution and never a reply, which so can't steer them.
void Exam::draw(std::uint64_t seed) {
  solved_ = pipeline_.get<Evaluator>().load(task_.solved);
  const auto ends_soon = [this](const Values& input) {
    return !task_.spec->def || solved_->run(*task_.spec, input, {}).outcome != Outcome::Limit;
  };
  inputs_ = pipeline_.get<InputSource>().inputs(
      task_.solved, *task_.spec, *solved_,
      {.count = kExamInputs, .seed = seed, .solve = false, .keep = ends_soon});
}

bool Exam::solution_panics(const Values& input) const {
  if (!solved_ || !task_.spec->def) return false;
  const RunOptions options{.max_steps = kRewardSteps, .max_depth = kMaxCalls};
  return solved_->run(*task_.spec, input, options).outcome == Outcome::Panic;
}

std::pair<Mark, std::string> Exam::mark(const Values& input, const Trace& trace) const {
  if (trace.outcome == Outcome::Panic && solution_panics(input)) return {Mark::Right, ""};
  if (trace.outcome != Outcome::Ok) {
    return {trace.outcome == Outcome::Limit ? Mark::Limit : Mark::Faulted, outcome_line(trace)};
  }
  if (is_independent()) {
    const auto complaint = reference_->check(input, trace.results);
    return {complaint ? Mark::Wrong : Mark::Right, complaint.value_or("")};
  }
  std::pair<Mark, std::string> result{Mark::Right, ""};
  const RunOptions options{.max_steps = kRewardSteps, .max_depth = kMaxCalls, .explore = true};
  for (const Term clause : task_.spec->postconditions) {
    const Truth truth = solved_->holds(*task_.spec, clause, input, trace.results, options);
    if (truth == Truth::False) return {Mark::Wrong, "the result breaks " + show(clause)};
    if (truth == Truth::Unknown) result = {Mark::Undecided, "no run decides " + show(clause)};
  }
  return result;
}

Marks Exam::sit(const ModulePtr& module, std::uint64_t max_steps) const {
  const Item* spec = module->find(task_.spec_name);
  if (spec == nullptr || spec->spec_hash != task_.spec->spec_hash) {
    throw Fault(fmt::format("the program lacks the task's spec `{}`", task_.spec_name));
  }
  const auto program = pipeline_.get<Evaluator>().load(module);
  Marks marks;
  for (const Values& input : inputs_) {
    const Trace trace =
        program->run(*spec, input, {.max_steps = max_steps, .max_depth = kMaxCalls});
    auto [result, why] = mark(input, trace);
    // Only a wrong program gives an input away, since that is a fault of ours to look into.
    const std::string shown =
        result >= Mark::Faulted ? ", " + shorten(print_all(input), kLongestShown) : "";
    marks.add(result, fmt::format("on input {}{}: {}", marks.each.size() + 1, shown,
                                  shorten(why, kLongestShown)));
  }
  while (marks.each.size() < kExamInputs) {
    marks.add(Mark::Undecided, fmt::format("only {} could be drawn", count_of(drawn(), "input")));
  }
  return marks;
}

}  // namespace b17::gym
