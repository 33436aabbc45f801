// Proofs run in a forked worker. The server so stays free to answer, an edit stops a proof wherever
// it is, and what a proof allocates goes with its process.
#pragma once

#include <memory>
#include <optional>

#include "b17/pipeline.hpp"
#include "b17/support/workers.hpp"
#include "workspace/workspace.hpp"

namespace b17::lsp {

class Prover {
 public:
  Prover(Pipeline& pipeline, SolvingOptions solving);

  bool is_busy() const { return task_.has_value(); }
  bool is_about(const std::shared_ptr<Analysis>& analysis) const { return analysis == analysis_; }
  void start(const std::shared_ptr<Analysis>& analysis, const Task& task);
  // Never waits. If the task is done, this records its outcome and gives the analysis that has it.
  const Analysis* collect();
  void stop();

 private:
  void load_stages();
  // In the worker.
  std::string serve(std::string_view request) const;

  Pipeline& pipeline_;
  SolvingOptions solving_;
  bool has_stages_ = false;
  // The worker has its own copy of this, from the fork, so a request need only name a step.
  std::shared_ptr<Analysis> analysis_;
  std::optional<WorkerPool> worker_;
  std::optional<Task> task_;
};

}  // namespace b17::lsp
