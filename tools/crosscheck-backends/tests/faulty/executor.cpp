// An executor with a planted fault: the one that it wraps, misreading one operator as another.
#include <memory>
#include <string>
#include <utility>

#include "b17/kit/targets.hpp"
#include "b17/plugin.hpp"
#include "b17/stages/running.hpp"

namespace {

using namespace b17;

class MisreadProgram final : public Program {
 public:
  MisreadProgram(ModulePtr module, Executor& executor)
      : module_(std::move(module)), program_(executor.load(module_)) {}

  Trace run(const Item& item, const Values& arguments, const RunOptions& options) override {
    return program_->run(*module_->find(item.name), arguments, options);
  }

 private:
  ModulePtr module_;
  std::unique_ptr<Program> program_;
};

class MisreadingExecutor final : public Executor {
 public:
  explicit MisreadingExecutor(const Registry& registry)
      : pipeline_(registry.pipeline()), options_(registry.options()) {}

  std::string backend_name() const override { return "faulty"; }

  // The operator keeps its width, so no node ID gives the fault away.
  std::unique_ptr<Program> load(const ModulePtr& module) override {
    const std::string operation = options_.text("reads").value();
    std::string misread = options_.text("as").value();
    misread.resize(operation.size(), ' ');
    std::string text = module->source()->text;
    for (const Item* item : module->own_items()) {
      if (!item->def) continue;
      walk(item->body, [&](Term term) {
        if (term.written() == operation) text.replace(term.span().begin, misread.size(), misread);
      });
    }
    return std::make_unique<MisreadProgram>(
        check_variant(pipeline_, *module, text).module,
        pipeline_.get<Executor>(options_.text("wraps").value()));
  }

 private:
  Pipeline& pipeline_;
  Options options_;
};

void install(Registry& registry) {
  registry.provide<Executor>(std::make_shared<MisreadingExecutor>(registry));
}

}  // namespace

B17_PLUGIN(install, .name = "faulty-executor", .summary = "Misreads an operator",
           .provides = "executor", .options = "wraps reads as")
