#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "commands.hpp"
#include "comparison.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr std::int64_t kDefaultInputs = 50;
constexpr std::int64_t kMaxInputs = 100'000;
constexpr std::size_t kCornerRows = 128;
// A `requires` that few draws meet is often slow to decide on them too.
constexpr std::size_t kDrawsForEachInput = 5;

Tally compare_target(Pipeline& pipeline, const Target& target, const InputPlan& plan) {
  Tally tally;
  const ModulePtr module = check_target(pipeline, target).module;
  if (!module || calls_missing_def(*module)) {
    log_warning(fmt::format("{} is not compared: it {}", target.source->name,
                            module ? "calls a spec that has no def" : "fails `b17c check`"));
    tally.counts["unusable"] = 1;
    return tally;
  }
  tally.counts["modules"] = 1;
  const std::vector<const Item*> defs = own_defs(*module);
  if (defs.empty()) return tally;
  Comparison comparison(pipeline, module, tally);
  for (const Item* def : defs) comparison.compare(*def, comparison.inputs(*def, plan));
  return tally;
}

std::string digest_of(const std::vector<Target>& targets) {
  std::string digests;
  for (const Target& target : targets) {
    digests += sha256(target.source->text);
    for (const SourcePtr& used : target.uses) digests += sha256(used->text);
  }
  return sha256(digests);
}

Exit run_backends(const Invocation& invocation) {
  Pipeline& pipeline = invocation.pipeline;
  const std::string executors = join(executor_names(pipeline), ", ");
  const auto count = static_cast<std::size_t>(
      invocation.integer("inputs", 1, kMaxInputs).value_or(kDefaultInputs));
  const InputPlan plan{
      .admitted = count,
      .drawn = count,
      .corners = kCornerRows,
      .seed = static_cast<std::uint64_t>(invocation.integer("seed", 0, kMaxI64).value_or(0)),
      .max_draws = kDrawsForEachInput * count};
  const std::vector<Target> targets = find_targets(pipeline, invocation.arguments);

  const auto summary = [&](const Tally& tally) {
    const std::int64_t unusable = tally.count("unusable");
    return fmt::format(
        "{}: {}, {}, {} compared, {} skipped at a limit, {}{}", executors,
        count_of(tally.count("modules"), "module"), count_of(tally.count("defs"), "def"),
        count_of(tally.count("runs"), "run"), tally.count("limited"),
        count_of(tally.findings.size(), "finding"),
        unusable == 0 ? "" : fmt::format("; {} left out", count_of(unusable, "file")));
  };
  return run_job(
      invocation,
      {.inputs = digest_of(targets),
       .units = targets.size(),
       .counts = {"modules", "unusable", "defs", "runs", "ok", "panic", "err", "limited"},
       .run = [&](std::size_t unit) { return compare_target(pipeline, targets[unit], plan); },
       .summary = summary,
       .otherwise =
           [](const Tally& tally) {
             return tally.count("unusable") > 0 ? Exit::Rejected : Exit::Success;
           }});
}

}  // namespace

Command backends_command() {
  Command command{"crosscheck backends", "PATH...", job_flags(), run_backends};
  command.flags.push_back({"inputs", "N",
                           "a def's inputs that meet `requires`, and as many that "
                           "may not (default 50)"});
  command.flags.push_back({"seed", "S", "which inputs are drawn (default 0)"});
  return command;
}

}  // namespace b17::crosscheck_backends
