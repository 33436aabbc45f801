#include "runs/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/alarm.hpp"
#include "b17/support/text.hpp"

namespace b17::referee {
namespace {

// The interpreter has ended the same run by then, in a small part of this.
constexpr std::chrono::seconds kPatience(60);
// After so many runs have met a limit, the others get a part of the steps.
constexpr std::int64_t kFullTries = 3;
constexpr std::uint64_t kStepsDivisor = 20;

// All but the one that is the evaluator too, which gives the traces to compare with.
std::vector<Executor*> other_executors(Pipeline& pipeline) {
  const std::string evaluator = pipeline.get<Evaluator>().info().name;
  std::vector<Executor*> executors;
  for (const std::string& name : pipeline.names(Executor::kRole)) {
    if (name != evaluator) executors.push_back(&pipeline.get<Executor>(name));
  }
  return executors;
}

class Compiled {
 public:
  // A submitter who ran as the same user could have left a binary in the usual build cache.
  Compiled(Executor& executor, const ModulePtr& module)
      : name_(executor.code_name()), program_(executor.load_afresh(module)) {}

  const std::string& name() const { return name_; }

  std::string trace_of(const Item& def, const Values& arguments) {
    std::atomic<bool> cancel = false;
    const Alarm alarm(kPatience, nullptr, [&] { cancel = true; });
    try {
      return print(program_->run(def, arguments, {.cancel = &cancel}));
    } catch (const Cancelled&) {
      return fmt::format("no end after {} seconds", kPatience.count());
    } catch (const Fault& fault) {
      return fault.what();
    }
  }

 private:
  std::string name_;
  std::unique_ptr<Program> program_;
};

class Trial {
 public:
  Trial(Harness& harness, std::vector<Compiled>& compiled, const Item& spec)
      : harness_(harness), compiled_(compiled), spec_(spec) {}

  json::object run() {
    const std::vector<Values> inputs = harness_.inputs(spec_, harness_.limits().inputs, 0);
    for (const Values& input : inputs) try_input(input);
    if (agreed_ == 0 && endless_ < std::ssize(inputs)) {
      find("stuck", fmt::format("`{}` ends on none of {} within the interpreter's limits",
                                spec_.name, count_of(inputs.size(), "input")));
    } else if (panics_ > 0 && panics_ == agreed_ && excused_ == 0) {
      find("panics", fmt::format("`{}` panics on every input, so its `ensures` is never put to use",
                                 spec_.name));
    }
    json::object result{
        {"inputs", inputs.size()}, {"agreed", agreed_}, {"panics", panics_}, {"limited", limited_}};
    if (finding_) result["finding"] = *finding_;
    return result;
  }

 private:
  // The first finding stands, unless a later one is the toolchain's fault.
  void find(std::string_view verdict, const std::string& reason) {
    if (finding_ && (verdict != "untrusted" || finding_->at("verdict") == "untrusted")) return;
    finding_ = json::object{{"verdict", verdict}, {"reason", reason}};
  }

  void try_input(const Values& input) {
    const std::uint64_t steps =
        harness_.limits().steps / (limited_ < kFullTries ? 1 : kStepsDivisor);
    const Trace trace = harness_.run(spec_, input, steps);
    if (trace.outcome == Outcome::Limit) {
      ++limited_;
      if (spec_.effects.diverge) weigh_divergence(input, trace, steps);
      return;
    }
    if (trace.outcome == Outcome::Panic) {
      weigh_panic(input, trace);
    } else if (trace.outcome != Outcome::Ok ||
               harness_.breaks_contract(spec_, input, trace.results)) {
      find("untrusted", fmt::format("`{}` is proved, yet breaks its contract with `{}`",
                                    call_text(*harness_.task(), spec_, input),
                                    brief(show_outcome(*harness_.task(), spec_, trace))));
    }
    bool all_agree = true;
    for (Compiled& compiled : compiled_) {
      const std::string other = compiled.trace_of(*harness_.submission()->find(spec_.name), input);
      if (other == print(trace)) continue;
      all_agree = false;
      find("untrusted", fmt::format("`{}` gives `{}` on the interpreter, but `{}` in {}",
                                    call_text(*harness_.task(), spec_, input), brief(print(trace)),
                                    brief(other), compiled.name()));
    }
    if (all_agree) ++agreed_;
  }

  // A server's loop is meant to go on, which only a reference that does so too can show.
  void weigh_divergence(const Values& input, const Trace& trace, std::uint64_t steps) {
    const std::optional<Trace> reference = harness_.run_reference(spec_, input, steps);
    if (!reference) return;
    if (reference->outcome == Outcome::Limit) ++endless_;
    if (Harness::is_shirking(trace, *reference, steps)) {
      find("stuck", harness_.shirking_text(spec_, input, trace));
    }
  }

  void weigh_panic(const Values& input, const Trace& trace) {
    ++panics_;
    const std::optional<Trace> reference = harness_.run_reference(spec_, input);
    if (!reference) return;
    if (reference->outcome == Outcome::Panic) ++excused_;
    if (reference->outcome == Outcome::Ok) {
      find("panics", harness_.shirking_text(spec_, input, trace));
    }
  }

  Harness& harness_;
  std::vector<Compiled>& compiled_;
  const Item& spec_;
  std::int64_t agreed_ = 0;
  std::int64_t panics_ = 0;
  std::int64_t excused_ = 0;  // the reference panics too
  std::int64_t limited_ = 0;
  std::int64_t endless_ = 0;  // with `diverge`, the reference meets the limit too
  std::optional<json::object> finding_;
};

}  // namespace

json::array run_trials(Pipeline& pipeline, Harness& harness,
                       const std::vector<const Item*>& specs) {
  json::array results;
  if (specs.empty()) return results;
  const std::vector<Executor*> executors = other_executors(pipeline);
  if (executors.empty()) {
    throw UsageError(
        "grading compares the interpreter with another executor, and the pipeline has none; add a "
        "backend that `b17c plugins` lists");
  }
  harness.progress().begin(Step::Compiling);
  std::vector<Compiled> compiled;
  const auto runs = [&](const Item* spec) { return is_runnable(*harness.submission(), *spec); };
  if (std::ranges::any_of(specs, runs)) {
    for (Executor* executor : executors) compiled.emplace_back(*executor, harness.submission());
  }
  harness.progress().begin(Step::Running);
  for (const Item* spec : specs) results.push_back(Trial(harness, compiled, *spec).run());
  return results;
}

std::string executors_agree(Pipeline& pipeline) {
  std::vector<std::string> names;
  for (const Executor* executor : other_executors(pipeline))
    names.push_back("the " + executor->code_name());
  if (names.empty()) return "no executor disagrees";
  return join(names, " and ") + (names.size() == 1 ? " agrees" : " agree");
}

}  // namespace b17::referee
