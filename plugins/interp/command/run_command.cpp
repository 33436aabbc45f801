#include "command/run_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17::interp {
namespace {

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

const Item& find_spec(const Module& module, const std::string& name) {
  const Item* item = module.find(name);
  if (item != nullptr && (item->kind == Kind::Spec || item->is_pure)) return *item;
  std::vector<std::string> runnable;
  for (const Item& other : module.items()) {
    if (other.def || (other.is_pure && !other.is_constant)) runnable.emplace_back(other.name);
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
  for (const char* flag : {"check", "explore", "fuel", "depth"}) {
    if (backend != "interp" && call.has(flag)) {
      throw UsageError(
          fmt::format("--{} needs the interpreter; drop it, or drop --backend {}", flag, backend));
    }
  }
  RunOptions options{.check = call.has("check") || call.has("explore"),
                     .explore = call.has("explore")};
  if (const auto fuel = call.integer("fuel", 0, kMaxI64)) {
    options.max_steps = static_cast<std::uint64_t>(*fuel);
  }
  if (const auto depth = call.integer("depth", 1, std::numeric_limits<std::uint32_t>::max())) {
    options.max_depth = static_cast<std::uint32_t>(*depth);
  }
  return options;
}

// The trace's format has no room for advice.
void explain_limit(const std::string& limit, const RunOptions& options) {
  if (limit == "steps" || limit == "work") {
    log_info(fmt::format("the run may take {}; allow more with --fuel N",
                         count_of(options.max_steps, "step")));
  } else if (limit == "depth") {
    log_info(fmt::format("the run may nest {}; allow more with --depth N",
                         count_of(options.max_depth, "call")));
  } else if (limit == "memory") {
    log_info("allow more memory with `{use: interp, with: {memory_mb: N}}` in the pipeline");
  }
}

std::string trace_text(const Module& module, const Item& item, const Trace& trace) {
  if (module.tree().spelling() != Spelling::Infix) return print(trace);
  // Only the last line has values, which are shown in the module's spelling.
  std::string text = print(Trace{.printed = trace.printed, .unchecked = trace.unchecked});
  text.resize(text.size() - print(Trace()).size());
  return text + show_outcome(module, item, trace) + '\n';
}

Exit run_def(const Invocation& call) {
  const std::string backend = call.text("backend").value_or("interp");
  Executor& executor = find_backend(call.pipeline, backend);
  const RunOptions options = read_options(call, backend);
  const Checked checked = check_path(call.pipeline, call.arguments[0]);
  for (const Diagnostic& diagnostic : checked.diagnostics) std::cerr << print(diagnostic);
  if (!checked.module) {
    throw UsageError(call.arguments[0] + " can't run until it passes `b17c check`");
  }
  const Item& spec = find_spec(*checked.module, call.arguments[1]);
  const auto reader = call.pipeline.get<Evaluator>().load(checked.module);
  const Values arguments = read_arguments(*reader, spec, std::span(call.arguments).subspan(2));
  const Trace trace = executor.load(checked.module)->run(spec, arguments, options);
  write_stdout(trace_text(*checked.module, spec, trace));
  if (trace.outcome == Outcome::Limit) explain_limit(trace.detail, options);
  return trace.outcome == Outcome::Ok ? Exit::Success : Exit::Rejected;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .arguments = "FILE NAME [ARG...]",
          .flags = {{"check", "", "test contracts, invariants, measures and asserts on the way"},
                    {"explore", "", "--check, and look inside ghost-fns for a quantifier's range"},
                    {"fuel", "N", "stop after N steps (default 1000000)"},
                    {"depth", "N", "stop past N nested calls (default 1000)"},
                    {"backend", "NAME", "the executor: interp (default) or rust"}},
          .run = run_def};
}

}  // namespace b17::interp
