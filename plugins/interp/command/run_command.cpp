#include "command/run_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "b17/kit/outside.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"
#include "command/endings.hpp"
#include "machine/machine.hpp"

namespace b17::interp {
namespace {

constexpr std::string_view kNoMain =
    ", and there is no `pub fn main(args: &[vec<u8>], input: &mut io.Reader, output: &mut "
    "io.Writer, errors: &mut io.Writer) -> u8`";

Executor& find_backend(Pipeline& pipeline, const std::string& backend) {
  // A stage is usually named after its backend, so trying those first loads no other plugin.
  std::vector<std::string> stages = pipeline.names(Executor::kRole);
  std::ranges::stable_partition(stages,
                                [&](const std::string& name) { return name.ends_with(backend); });
  std::vector<std::string> offered;
  for (const std::string& stage : stages) {
    Executor& executor = pipeline.get<Executor>(stage);
    if (executor.backend_name() == backend) return executor;
    offered.push_back(executor.backend_name());
  }
  throw UsageError(fmt::format("this pipeline has no backend `{}`; choose from: {}", backend,
                               join(offered, ", ")));
}

// In a project, a name needs no module before it if only one has it.
const Item* find_named(const Module& module, const std::string& name) {
  if (const Item* item = module.find(name)) return item;
  std::vector<const Item*> found;
  for (const Item& item : module.items()) {
    if (item.origin == Origin::Used && item.kind != Kind::Data && item.short_name == name) {
      found.push_back(&item);
    }
  }
  if (found.size() < 2) return found.empty() ? nullptr : found.front();
  throw UsageError(fmt::format("`{}` is in several modules; write `{}` or `{}`", name,
                               found[0]->written_name, found[1]->written_name));
}

const Item& find_spec(const Module& module, const std::string& name) {
  const Item* item = find_named(module, name);
  if (item != nullptr && (item->kind == Kind::Spec || item->is_pure)) return *item;
  std::vector<std::string> runnable;
  for (const Item& other : module.items()) {
    if (other.is_std()) continue;
    if (other.def || (other.is_pure && !other.is_constant))
      runnable.emplace_back(other.written_name);
  }
  const bool is_ghost_fn = item != nullptr && item->kind == Kind::GhostFn;
  const bool is_infix = module.tree().spelling() == Spelling::Infix;
  const std::string problem =
      item != nullptr ? fmt::format("`{}` is a {}, and only a def {}runs", name,
                                    is_ghost_fn && is_infix ? "ghost fn" : keyword(item->kind),
                                    module.subset() == Subset::Two ? "or a pure fn " : "")
                      : fmt::format("{} has no def `{}`", module.source()->name, name);
  throw UsageError(problem + (runnable.empty() ? "; the module has no def yet"
                                               : "; choose from: " + join(runnable, ", ")));
}

Values read_arguments(CheckedProgram& reader, const Item& spec,
                      std::span<const std::string> texts) {
  if (texts.size() != spec.parameters.size()) {
    const Spelling spelling = spec.declaration.tree().spelling();
    std::string parameters;
    for (const Variable* parameter : spec.parameters) {
      parameters +=
          fmt::format(" ({}{} {})", parameter->name, spelling == Spelling::Infix ? ":" : "",
                      show(parameter->type, spelling));
    }
    throw UsageError(fmt::format("`{}` takes {}{}, but got {}; quote each one as a single word",
                                 spec.name, count_of(spec.parameters.size(), "argument"),
                                 parameters, texts.size()));
  }
  Values arguments;
  for (const std::string& text : texts) {
    arguments.push_back(reader.read_argument(*spec.parameters[arguments.size()], text));
  }
  return arguments;
}

RunOptions read_options(const Invocation& call, const std::string& backend) {
  for (const char* flag : {"check", "explore", "steps", "fuel", "depth"}) {
    if (backend != "interp" && call.has(flag)) {
      throw UsageError(
          fmt::format("--{} needs the interpreter; drop it, or drop --backend {}", flag, backend));
    }
  }
  RunOptions options{.check = call.has("check") || call.has("explore"),
                     .explore = call.has("explore"),
                     .real_io = true,
                     .count_cost = call.has("steps")};
  if (const auto fuel = call.integer("fuel", 0, kMaxI64)) {
    options.max_steps = static_cast<std::uint64_t>(*fuel);
  }
  if (const auto depth = call.integer("depth", 1, std::numeric_limits<std::uint32_t>::max())) {
    options.max_depth = static_cast<std::uint32_t>(*depth);
  }
  return options;
}

// `run FILE NAME` runs a def, and so does `run FILE -- NAME` where there is no `main`.
bool asks_for_main(const Invocation& call) {
  return call.arguments.size() == 1 || call.dashes_at == 1;
}

Exit run_main(const Invocation& call, Executor& executor, const ModulePtr& module, const Item& main,
              RunOptions options) {
  require_startable(*module, main);
  if (!call.has("fuel")) options.max_steps = Machine::kUnlimitedSteps;
  if (!call.has("depth")) options.max_depth = std::numeric_limits<std::uint32_t>::max();
  const std::vector<std::string> arguments(call.arguments.begin() + 1, call.arguments.end());
  return static_cast<Exit>(executor.run_main(module, main, arguments, options));
}

Exit run_def(const Invocation& call, Executor& executor, const ModulePtr& module,
             const RunOptions& options) {
  const Item& spec = find_spec(*module, call.arguments[1]);
  if (!has_plain_values(*module, spec)) {
    throw UsageError(fmt::format(
        "`{}` takes or gives an extern value, which has no spelling; run a def that calls it",
        call.arguments[1]));
  }
  const auto reader = call.pipeline.get<Evaluator>().load(module);
  const Values arguments = read_arguments(*reader, spec, std::span(call.arguments).subspan(2));
  const Trace trace = executor.load(module)->run(spec, arguments, options);
  write_stdout(trace_text(*module, spec, trace, options));
  explain_limit(trace, options);
  if (trace.outcome == Outcome::Err && !options.check && !spec.preconditions.empty())
    log_info(fmt::format("only `--check` tests whether these arguments meet the `requires` of `{}`",
                         call.arguments[1]));
  return trace.outcome == Outcome::Ok ? Exit::Success : Exit::Rejected;
}

Exit run(const Invocation& call) {
  const std::string backend = call.text("backend").value_or("interp");
  Executor& executor = find_backend(call.pipeline, backend);
  const RunOptions options = read_options(call, backend);
  const std::string& path = call.arguments[0];
  const Checked checked = check_path(call.pipeline, path);
  for (const Diagnostic& diagnostic : checked.diagnostics) std::cerr << print(diagnostic);
  if (!checked.module) throw UsageError(path + " can't run until it passes `b17c check`");
  const Module& module = *checked.module;
  const Item* main = module.main();
  if (main != nullptr && asks_for_main(call)) {
    return run_main(call, executor, checked.module, *main, options);
  }
  if (call.arguments.size() == 1 || (asks_for_main(call) && module.subset() == Subset::Two &&
                                     find_named(module, call.arguments[1]) == nullptr)) {
    throw UsageError(fmt::format("NAME is missing{}\nusage: b17c run [OPTIONS] FILE NAME [ARG...]",
                                 module.subset() == Subset::Two ? kNoMain : ""));
  }
  if (main != nullptr && find_named(module, call.arguments[1]) == nullptr) {
    throw UsageError(
        fmt::format("{0} has no def `{1}`; to pass that to `main`, write `b17c run {0} -- {1}`",
                    path, call.arguments[1]));
  }
  return run_def(call, executor, checked.module, options);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .arguments = "FILE [NAME] [ARG...]",
          .flags = {{"check", "", "test contracts, invariants, measures and asserts on the way"},
                    {"explore", "", "--check, and look inside ghost-fns for a quantifier's range"},
                    {"steps", "", "print the count that a `cost` clause bounds"},
                    {"fuel", "N",
                     "stop after N steps of the interpreter (default 1000000; for main, never)"},
                    {"depth", "N", "stop past N nested calls (default 1000; for main, never)"},
                    {"backend", "NAME", "the executor: interp (default) or rust"}},
          .run = run};
}

}  // namespace b17::interp
