#include "b17/plugin.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "command/run_command.hpp"
#include "interpreter.hpp"

namespace b17::interp {
namespace {

constexpr std::int64_t kDefaultMegabytes = 1024;
constexpr std::int64_t kMostMegabytes = 32768;

struct Loader {
  Pipeline& pipeline;
  std::size_t max_bytes;

  std::unique_ptr<Interpreter> operator()(const ModulePtr& module) const {
    return std::make_unique<Interpreter>(pipeline, module, max_bytes);
  }
};

class InterpExecutor final : public Executor {
 public:
  explicit InterpExecutor(Loader loader) : loader_(loader) {}
  std::string backend_name() const override { return "interp"; }
  std::unique_ptr<Program> load(const ModulePtr& module) override { return loader_(module); }
  int run_main(const ModulePtr& module, const Item& main, const std::vector<std::string>& arguments,
               const RunOptions& options) override {
    return loader_(module)->run_main(main, arguments, options);
  }

 private:
  Loader loader_;
};

class InterpEvaluator final : public Evaluator {
 public:
  explicit InterpEvaluator(Loader loader) : loader_(loader) {}
  std::unique_ptr<CheckedProgram> load(const ModulePtr& module) override { return loader_(module); }

 private:
  Loader loader_;
};

void install(Registry& registry) {
  const std::int64_t megabytes =
      registry.options().integer("memory_mb", 1, kMostMegabytes).value_or(kDefaultMegabytes);
  const Loader loader{registry.pipeline(), static_cast<std::size_t>(megabytes) << 20U};
  registry.provide<Executor>(std::make_shared<InterpExecutor>(loader));
  registry.provide<Evaluator>(std::make_shared<InterpEvaluator>(loader));
  registry.add_command(run_command());
}

}  // namespace
}  // namespace b17::interp

B17_PLUGIN(b17::interp::install, .name = "interp",
           .summary = "Runs defs, with or without their contracts",
           .provides = "executor evaluator", .needs = "parser checker", .options = "memory_mb",
           .commands = "run: run one def on the arguments given, or `main` on those after --")
