#include "b17/plugin.hpp"

#include <memory>
#include <utility>

#include "b17/kit/roles/guide.hpp"
#include "b17/kit/roles/repairer.hpp"
#include "commands.hpp"
#include "compact.hpp"
#include "manual.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

class AgentGuide final : public Guide {
 public:
  std::string manual(Subset subset, bool tools) const override {
    return manual_text(subset, tools);
  }
  std::string compact(const Diagnostics& diagnostics,
                      const CompactOptions& options) const override {
    return compact_text(diagnostics, options);
  }
};

class AgentRepairer final : public Repairer {
 public:
  explicit AgentRepairer(Pipeline& pipeline) : pipeline_(pipeline) {}

  void repair_errors(const Target& target, Diagnostics& diagnostics) override {
    try_suggestions({pipeline_, {}}, target, diagnostics);
  }
  void repair_proofs(const VerifyRequest& request, Verification& verification) override {
    const Session session{pipeline_, {.solving = request.solving, .effort = request.effort}};
    try_steps_invariants(session, verification);
    try_loop_bounds(session, verification);
  }

 private:
  Pipeline& pipeline_;
};

void install(Registry& registry) {
  registry.provide<Repairer>(std::make_shared<AgentRepairer>(registry.pipeline()));
  registry.provide<Guide>(std::make_shared<AgentGuide>());
  for (Command& command : commands()) registry.add_command(std::move(command));
}

}  // namespace
}  // namespace b17::agent

B17_PLUGIN(
    b17::agent::install, .name = "agent",
    .summary = "Diagnostics, queries, edits and a manual for models", .provides = "guide repairer",
    .commands =
        "agent check: check and prove a module, with repairs\n"
        "agent obligations: the goals of one item, with their verdicts\n"
        "agent explain: what a diagnostic's code means\n"
        "agent impact: the goals that changed items would break\n"
        "agent search: the items, of std too, that guarantee a contract or match some words\n"
        "agent cost: propose a bound on a def's steps, with the invariants that prove it\n"
        "agent simulate: run a def with its contracts checked\n"
        "agent items: each item, with the hash that an edit needs\n"
        "agent edit: apply typed edits to a file, all or none\n"
        "serve: the agent's commands as MCP tools on standard input and output\n"
        "manual: all that a model needs to write and prove programs, or the page of a code")
