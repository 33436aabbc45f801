#include "execute/executor.hpp"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assurance.hpp"
#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/support/alarm.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "emit/emitter.hpp"
#include "execute/build_cache.hpp"
#include "execute/replies.hpp"

namespace b17::backend_rust {
namespace {

// A trace is held in memory, so a run that prints for ever has to end somewhere.
constexpr std::size_t kMaxPrinted = 100'000'000;

std::string request_line(const Item& item, const Values& arguments) {
  std::string line(item.name);
  for (const Value& argument : arguments) line.append(" ").append(print(argument));
  return line + '\n';
}

// Nothing is linked into a program that is only run.
void refuse_own_externs(const Item& item) {
  for (const Item* callee : called_externs(item)) {
    if (callee->is_std()) continue;
    throw UsageError(
        fmt::format("`{}` is extern; compile the program with `b17c build --link FILE -o BIN`",
                    callee->written_name));
  }
}

class CompiledProgram final : public Program {
 public:
  CompiledProgram(Binary binary, std::optional<std::chrono::seconds> timeout, ModulePtr module)
      : binary_(std::move(binary)), timeout_(timeout), module_(std::move(module)) {}

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override {
    if (!item.def && !item.is_pure)
      throw UsageError(fmt::format("`{}` has no def to run", item.name));
    if (module_->subset() == Subset::Two && touches_outside(*module_, item)) {
      if (!options.real_io)
        return {.outcome = Outcome::Limit,
                .failure = {.node = node_id(item.declaration)},
                .detail = "io"};
      refuse_own_externs(item);
      if (passes_handles(*module_, item)) {
        throw UsageError(fmt::format("`{}` passes a stream, and only the interpreter has stand-ins",
                                     item.written_name));
      }
    }
    // Taken out, so that a run that goes wrong leaves no half-read process for the next.
    std::unique_ptr<Dialogue> process = idle_ ? std::move(idle_) : start();
    Trace trace;
    Alarm alarm(timeout_, options.cancel, [pid = process->pid()] { ::kill(pid, SIGKILL); });
    const bool ended = process->send(request_line(item, arguments)) && read_trace(*process, trace);
    if (!alarm.disarm()) {
      if (!ended) report_crash(item, process->finish());
      idle_ = std::move(process);
    } else if (!ended) {
      if (options.cancel != nullptr && *options.cancel) throw Cancelled();
      trace.outcome = Outcome::Limit;
      trace.detail = "time";
      trace.failure.node = node_id(item.def ? item.def : item.declaration);
    }
    return trace;
  }

 private:
  std::unique_ptr<Dialogue> start() const {
    return std::make_unique<Dialogue>(ProcessRequest{
        .command = {binary_.path,
                    module_->tree().spelling() == Spelling::Infix ? "--batch-terms" : "--batch"},
        .max_output = std::numeric_limits<std::size_t>::max()});
  }

  static bool read_trace(Dialogue& process, Trace& trace) {
    while (const auto line = process.read_line()) {
      if (read_reply(*line, trace)) return true;
      if (trace.printed.size() > kMaxPrinted) {
        throw UsageError(
            fmt::format("the run printed over {} numbers; a binary from `b17c build` "
                        "prints any amount",
                        kMaxPrinted));
      }
    }
    return false;
  }

  [[noreturn]] static void report_crash(const Item& item, const ProcessResult& result) {
    const std::string how = result.signal != 0 ? fmt::format("signal {}", result.signal)
                                               : fmt::format("exit code {}", result.exit_code);
    throw Fault(fmt::format("the Rust binary ended with {} while running `{}`: {}", how, item.name,
                            trim(result.err)));
  }

  Binary binary_;
  std::optional<std::chrono::seconds> timeout_;
  ModulePtr module_;
  std::unique_ptr<Dialogue> idle_;
};

// A build without its proved checks, which declines the runs that those proofs don't cover.
class ProvedProgram final : public Program {
 public:
  ProvedProgram(std::unique_ptr<Program> compiled, std::unique_ptr<CheckedProgram> judge)
      : compiled_(std::move(compiled)), judge_(std::move(judge)) {}

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override {
    if (judge_->admits(item, arguments, {}) == Truth::True)
      return compiled_->run(item, arguments, options);
    return {.outcome = Outcome::Limit,
            .failure = {.node = node_id(item.declaration)},
            .detail = "requires"};
  }

 private:
  std::unique_ptr<Program> compiled_;
  std::unique_ptr<CheckedProgram> judge_;
};

class RustExecutor final : public Executor {
 public:
  RustExecutor(Pipeline& pipeline, Settings settings)
      : pipeline_(pipeline), settings_(std::move(settings)) {}

  std::string backend_name() const override { return "rust"; }
  std::string code_name() const override { return "Rust"; }

  std::unique_ptr<Program> load(const ModulePtr& module) override { return build(module, true); }

  // Whoever wrote a cache into the pipeline vouches for it.
  std::unique_ptr<Program> load_afresh(const ModulePtr& module) override {
    return build(module, settings_.pipeline_names_cache);
  }

  int run_main(const ModulePtr& module, const Item& main, const std::vector<std::string>& arguments,
               const RunOptions& /*options*/) override {
    refuse_own_externs(main);
    const Binary binary = build_cached(settings_, Rustc(settings_),
                                       emit_source(pipeline_.get<Lowerer>(), *module, Checks()));
    std::vector<std::string> command{binary.path};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_attached(command);
  }

 private:
  std::unique_ptr<Program> build(const ModulePtr& module, bool use_cache) const {
    const Checks checks = settings_.proved ? quickly_proved_checks(pipeline_, module) : Checks();
    const std::string source =
        emit_source(pipeline_.get<Lowerer>(), *module, checks, {.starts_main = false});
    const Rustc rustc(settings_);
    auto compiled = std::make_unique<CompiledProgram>(
        use_cache ? build_cached(settings_, rustc, source) : build_afresh(rustc, source),
        settings_.timeout, module);
    if (!settings_.proved) return compiled;
    return std::make_unique<ProvedProgram>(std::move(compiled),
                                           pipeline_.get<Evaluator>().load(module));
  }

  Pipeline& pipeline_;
  Settings settings_;
};

}  // namespace

std::shared_ptr<Executor> make_executor(Pipeline& pipeline, Settings settings) {
  return std::make_shared<RustExecutor>(pipeline, std::move(settings));
}

}  // namespace b17::backend_rust
