#include "exam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/callees.hpp"
#include "b17/kit/law_tester.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"

namespace b17::gym {
namespace {

constexpr std::size_t kLargeEvery = 5;
constexpr std::uint32_t kMaxCalls = 5'000;
constexpr std::size_t kLongestShown = 200;
constexpr std::size_t kLawDraws = 250;
constexpr std::uint64_t kLawSteps = 50'000;

std::string print_all(const Values& values) {
  std::vector<std::string> terms;
  for (const Value& value : values) terms.push_back(print(value));
  return join(terms, " ");
}

const Reference* reference_for(const std::string& id) {
  // Two families have a `binary_search`, and the two differ.
  if (family_of(id) == kCost) return find_reference(id);
  return is_one_of(family_of(id), kB17, kB171) ? find_reference(name_of(id)) : nullptr;
}

bool has_all_code(const Item& spec) {
  return std::ranges::all_of(with_callees(spec),
                             [](const Item* item) { return item->def || item->is_extern; });
}

// Many a law quantifies over more than a run can try, which is no fault of the reply's.
std::pair<Mark, std::string> mark_law(const LawTester::Result& result) {
  if (result.holds != Truth::False) return {Mark::Right, ""};
  return {Mark::Wrong, "a run breaks " + show(result.broken)};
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
    : pipeline_(pipeline), task_(task), reference_(reference_for(task.id)) {
  if (is_independent()) {
    generate(seed);
  } else {
    solved_ = pipeline_.get<Evaluator>().load(task_.solved);
    LawTester tester(pipeline_, task_.solved);
    for (const Item* posed : task_.posed_items()) {
      const Item& item = *task_.solved->find(posed->name);
      if (task_.is_repository() && touches_outside(*task_.solved, item)) continue;
      if (item.kind == Kind::Spec) {
        draw(item, seed);
        continue;
      }
      const InputRequest request{
          .count = kExamInputs, .max_draws = kLawDraws, .seed = seed, .search = false};
      for (Values& input : tester.inputs(item, request))
        questions_.push_back({&item, std::move(input)});
    }
  }
  std::string text;
  for (const Question& question : questions_) text += print_all(question.input) + "\n";
  sha256_ = sha256(text);
}

void Exam::generate(std::uint64_t seed) {
  SplitMix64 random(seed);
  for (std::size_t number = 1; number <= kExamInputs; ++number) {
    const InputSize size = number % kLargeEvery == 0 ? InputSize::Large : InputSize::Small;
    questions_.push_back({task_.spec, reference_->generate(random, size)});
  }
}

// The draws see the task's own solution and never a reply, which so can't steer them.
void Exam::draw(const Item& spec, std::uint64_t seed) {
  const auto ends_soon = [&](const Values& input) {
    if (!has_all_code(spec)) return true;
    const Trace trace = solved_->run(spec, input, {});
    if (trace.outcome != Outcome::Ok || !spec.cost) return trace.outcome != Outcome::Limit;
    // A def with a bound is often quick where its `ensures` takes too long to judge it.
    return std::ranges::none_of(spec.postconditions, [&](Term clause) {
      return solved_->holds(spec, clause, input, trace.results, {.explore = true}) ==
             Truth::Unknown;
    });
  };
  for (Values& input : pipeline_.get<InputSource>().inputs(
           task_.solved, spec, *solved_,
           {.count = kExamInputs, .seed = seed, .solve = false, .keep = ends_soon})) {
    questions_.push_back({&spec, std::move(input)});
  }
}

bool Exam::solution_panics(const Question& question) const {
  if (!solved_ || !has_all_code(*question.item)) return false;
  const RunOptions options{.max_steps = kRewardSteps, .max_depth = kMaxCalls};
  return solved_->run(*question.item, question.input, options).outcome == Outcome::Panic;
}

std::pair<Mark, std::string> Exam::mark(const Question& question, const Trace& trace) const {
  const auto& [spec, input] = question;
  if (trace.outcome == Outcome::Panic && solution_panics(question)) return {Mark::Right, ""};
  if (trace.outcome != Outcome::Ok) {
    return {trace.outcome == Outcome::Limit ? Mark::Limit : Mark::Faulted, outcome_line(trace)};
  }
  if (is_independent()) {
    const auto complaint = reference_->check(input, trace.results);
    return {complaint ? Mark::Wrong : Mark::Right, complaint.value_or("")};
  }
  std::pair<Mark, std::string> result{Mark::Right, ""};
  const RunOptions options{.max_steps = kRewardSteps, .max_depth = kMaxCalls, .explore = true};
  for (const Term clause : spec->postconditions) {
    const Truth truth = solved_->holds(*spec, clause, input, trace.results, options);
    if (truth == Truth::False) return {Mark::Wrong, "the result breaks " + show(clause)};
    if (truth == Truth::Unknown) result = {Mark::Undecided, "no run decides " + show(clause)};
  }
  return result;
}

Marks Exam::sit(const ModulePtr& module, std::uint64_t max_steps) const {
  for (const Item* posed : task_.posed_items()) {
    const Item* item = module->find(posed->name);
    if (item == nullptr || item->spec_hash != posed->spec_hash) {
      throw Fault(fmt::format("the program lacks the task's spec `{}`", posed->name));
    }
  }
  const auto program = pipeline_.get<Evaluator>().load(module);
  LawTester tester(pipeline_, module);
  Marks marks;
  for (const Question& question : questions_) {
    const Item& item = *module->find(question.item->name);
    const Values& input = question.input;
    auto [result, why] =
        item.kind == Kind::Lemma
            ? mark_law(tester.test(item, input, kLawSteps))
            : mark(question,
                   program->run(item, input, {.max_steps = max_steps, .max_depth = kMaxCalls}));
    if (task_.is_repository()) why = fmt::format("in `{}`, {}", item.name, why);
    // Only a wrong program gives an input away, since that is a fault of ours to look into.
    const std::string shown =
        result >= Mark::Faulted ? ", " + shorten(print_all(input), kLongestShown) : "";
    marks.add(result, fmt::format("on input {}{}: {}", marks.each.size() + 1, shown,
                                  shorten(why, kLongestShown)));
  }
  while (marks.each.size() < kExamInputs && !task_.is_repository()) {
    marks.add(Mark::Undecided, fmt::format("only {} could be drawn", count_of(drawn(), "input")));
  }
  return marks;
}

}  // namespace b17::gym
