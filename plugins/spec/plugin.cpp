#include "b17/plugin.hpp"

#include <memory>
#include <utility>

#include "b17/kit/roles/paraphraser.hpp"
#include "claims/challenges.hpp"
#include "claims/vacuity.hpp"
#include "command/commands.hpp"
#include "english/english.hpp"
#include "mutation/mutants.hpp"

namespace b17::spec {
namespace {

class SpecWorkbench final : public Workbench {
 public:
  explicit SpecWorkbench(Pipeline& pipeline) : pipeline_(pipeline) {}

  json::object vacuity(const ModulePtr& module, const Item& item,
                       const SolvingOptions& solving) override {
    Subject subject(pipeline_, module, item, solving);
    return spec::vacuity(subject);
  }
  json::array mutants(const ModulePtr& module, const Item& item,
                      const SolvingOptions& solving) override {
    Subject subject(pipeline_, module, item, solving);
    return spec::mutants(subject);
  }
  ChallengeRuling recheck(const ModulePtr& module, const json::value& challenge,
                          const SolvingOptions& solving) override {
    return spec::recheck(pipeline_, module, challenge, solving);
  }

 private:
  Pipeline& pipeline_;
};

class SpecParaphraser final : public Paraphraser {
 public:
  std::string in_english(const Module& module, const Item& item) const override {
    return spec::in_english(module, item);
  }
};

void install(Registry& registry) {
  registry.provide<Paraphraser>(std::make_shared<SpecParaphraser>());
  registry.provide<Workbench>(std::make_shared<SpecWorkbench>(registry.pipeline()));
  for (Command& command : commands(configured_model(registry.options()))) {
    registry.add_command(std::move(command));
  }
}

}  // namespace
}  // namespace b17::spec

B17_PLUGIN(b17::spec::install, .name = "spec",
           .summary = "The workbench: what a spec allows, forbids and lets through",
           .provides = "workbench english", .options = "model",
           .commands =
               "spec vacuity: find contracts that no input meets, or that demand nothing\n"
               "spec witness: show what a spec allows and forbids, on three small inputs\n"
               "spec mutants: plant bugs in a def, and show those that its spec lets through\n"
               "spec english: say each spec, or one spec or lemma, in plain English\n"
               "spec review: write one page that shows a signer all that they would accept\n"
               "spec sign: record that a reviewer accepts a spec or a lemma as it now reads\n"
               "spec unsigned: list what needs a signature and has no valid one")
