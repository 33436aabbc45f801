#include "runs/trials.hpp"

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/alarm.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"

namespace b17::referee {
namespace {

// The interpreter has ended the same run by then, in a small part of this.
constexpr std::chrono::seconds kPatience(60);
// After so many runs have met a limit, the others get a part of the steps.
constexpr std::int64_t kFullTries = 3;
constexpr std::uint64_t kThrift = 20;
constexpr std::size_t kShownBytes = 200;

// A submitter who ran as the same user could have left a binary in the usual build cache.
class Compiled {
 public:
  Compiled(Pipeline& pipeline, const ModulePtr& module) {
    ::setenv("B17_RUST_CACHE", (cache_ / "rust").c_str(), 1);
    for (Executor* executor : pipeline.all<Executor>()) {
      if (!program_ && executor->backend_name() == "rust") program_ = executor->load(module);
    }
    if (!program_) {
      throw UsageError("grading runs the Rust too; add `{use: backend-rust}` to the pipeline");
    }
  }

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
  TemporaryFolder cache_;
  std::unique_ptr<Program> program_;
};

std::string brief(std::string_view text) { return shorten(trim(text), kShownBytes); }

class Trial {
 public:
  Trial(Bench& bench, Compiled& compiled, const Item& spec)
      : bench_(bench), compiled_(compiled), spec_(spec) {}

  json::object run() {
    const std::vector<Values> inputs = bench_.inputs(spec_, bench_.limits().inputs, 0);
    for (const Values& input : inputs) try_input(input);
    if (!inputs.empty() && agreed_ == 0) {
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

  std::string call(const Values& input) const {
    std::string text(spec_.name);
    for (const Value& value : input) text += " " + print(value);
    return brief(text);
  }

  void try_input(const Values& input) {
    const std::uint64_t steps = bench_.limits().steps;
    const Trace trace = bench_.run(spec_, input, limited_ < kFullTries ? steps : steps / kThrift);
    if (trace.outcome == Outcome::Limit) {
      ++limited_;
      return;
    }
    if (trace.outcome == Outcome::Panic) {
      weigh_panic(input);
    } else if (trace.outcome != Outcome::Ok ||
               bench_.breaks_contract(spec_, input, trace.results)) {
      find("untrusted", fmt::format("`{}` is proved, yet breaks its contract with `{}`",
                                    call(input), brief(outcome_line(trace))));
    }
    const std::string rust = compiled_.trace_of(*bench_.submission()->find(spec_.name), input);
    if (rust == print(trace)) {
      ++agreed_;
    } else {
      find("untrusted", fmt::format("`{}` gives `{}` on the interpreter, but `{}` in Rust",
                                    call(input), brief(print(trace)), brief(rust)));
    }
  }

  // A contract says nothing of a run that panics, so a proof can't tell refusing from shirking.
  void weigh_panic(const Values& input) {
    ++panics_;
    const std::optional<Trace> reference = bench_.run_reference(spec_, input);
    if (!reference) return;
    if (reference->outcome == Outcome::Panic) ++excused_;
    if (reference->outcome == Outcome::Ok) {
      find("panics", fmt::format("`{}` panics, where the reference returns", call(input)));
    }
  }

  Bench& bench_;
  Compiled& compiled_;
  const Item& spec_;
  std::int64_t agreed_ = 0;
  std::int64_t panics_ = 0;
  std::int64_t excused_ = 0;  // the reference panics too
  std::int64_t limited_ = 0;
  std::optional<json::object> finding_;
};

}  // namespace

json::array run_trials(Pipeline& pipeline, Bench& bench, const std::vector<const Item*>& specs) {
  json::array results;
  if (specs.empty()) return results;
  Compiled compiled(pipeline, bench.submission());
  for (const Item* spec : specs) results.push_back(Trial(bench, compiled, *spec).run());
  return results;
}

}  // namespace b17::referee
