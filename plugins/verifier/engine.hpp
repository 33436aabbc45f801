// The Verifier role.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "proof/module_proof.hpp"
#include "settings.hpp"
#include "solving/dispatcher.hpp"
#include "solving/solvers.hpp"
#include "subject.hpp"

namespace b17::verifier {

class Engine : public Verifier {
 public:
  struct Job {
    Subject subject;                           // with no module, just to keep a place in the order
    Assessment assessment = Assessment::None;  // a member of a project must have one
    std::function<void(Verification)> finished;
    bool counts_suffice = false;  // if it verifies, `finished` looks at no goal's site
  };

  Engine(Pipeline& pipeline, const Options& options) : pipeline_(pipeline), settings_(options) {}

  Verification verify(const ModulePtr& module, const VerifyRequest& request) override;
  std::vector<Reply> ask(const std::vector<Question>& questions,
                         const SolvingOptions& options) override;
  Guesses choose_guesses(const Module& module, const Item& item,
                         const SolvingOptions& options) override;
  // Takes a job whenever the workers need one, until `next` has none. They finish in that order.
  void verify_all(const std::function<std::optional<Job>()>& next, const VerifyRequest& request);

 private:
  class Call;

  Pipeline& pipeline_;
  Settings settings_;
  std::unique_ptr<Solvers> solvers_;
  Dispatcher* active_ = nullptr;
};

}  // namespace b17::verifier
