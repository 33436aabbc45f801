// An encoder with a planted fault: the one that it wraps, with one family of goals made trivial.
#include <memory>
#include <string>
#include <vector>

#include "b17/plugin.hpp"
#include "b17/stages/proving.hpp"

namespace {

class ForgetfulGenerator final : public b17::GoalGenerator {
 public:
  explicit ForgetfulGenerator(const b17::Registry& registry)
      : pipeline_(registry.pipeline()),
        forgotten_(b17::parse_family(registry.options().text("forgets").value()).value()) {}

  b17::GoalSet generate(const b17::Module& module, const b17::Item& item,
                        b17::GoalRequest request) const override {
    b17::GoalSet goals = real().generate(module, item, request);
    for (b17::Goal& goal : goals.goals) {
      if (goal.site.family == forgotten_) goal.claim = goals.formulas.truth(true);
    }
    return goals;
  }
  std::string encoding() const override { return real().encoding(); }
  std::vector<b17::AxiomProbe> axiom_probes() const override { return real().axiom_probes(); }
  std::vector<std::string> false_axioms(std::uint64_t seed) const override {
    return real().false_axioms(seed);
  }

 private:
  const b17::GoalGenerator& real() const { return pipeline_.get<b17::GoalGenerator>("goals"); }

  b17::Pipeline& pipeline_;
  b17::Family forgotten_;
};

void install(b17::Registry& registry) {
  registry.provide<b17::GoalGenerator>(std::make_shared<ForgetfulGenerator>(registry));
}

}  // namespace

B17_PLUGIN(install, .name = "faulty-goals", .summary = "Drops a family of goals",
           .provides = "goals", .options = "forgets")
