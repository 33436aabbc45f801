// The pipeline's solvers, and the worker processes in which they run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/workers.hpp"
#include "settings.hpp"

namespace b17::verifier {

// A solver's place among all of the pipeline's.
using SolverId = std::uint32_t;

// A stage's code and options, for cache keys. What a pipeline calls it makes no difference.
std::string identity_of(const StageInfo& info);

// Each is loaded when it is first needed.
class Solvers {
 public:
  Solvers(Pipeline& pipeline, const Settings& settings);

  // Those wanted, or else those that the verifier's options choose. Throws UsageError if there is
  // none.
  std::vector<SolverId> chosen(const std::optional<std::vector<std::string>>& wanted) const;
  SolverId id_of(const std::string& name) const;
  const std::string& name(SolverId id) const { return names_[id]; }
  Solver& stage(SolverId id) { return *load(id).stage; }
  const std::vector<Rung>& rungs(SolverId id) { return load(id).rungs; }
  // A digest of the solver and of the stages that shape its queries.
  const std::string& identity(SolverId id) { return load(id).identity; }
  const std::string& sha256(SolverId id);

  // Workers are forked from this process, so those from before a solver was loaded lack it.
  bool workers_have(SolverId id) const { return loaded_[id] && loaded_[id]->in_workers; }
  // Only while no request is pending.
  void restart_workers();
  WorkerPool& workers() { return *workers_; }

  static std::string request(SolverId id, const smt::Attempt& attempt, std::string_view query);
  Reply read_reply(SolverId id, const WorkerReply& reply) const;

 private:
  struct Loaded {
    Solver* stage = nullptr;
    std::vector<Rung> rungs;
    std::string identity;
    std::string sha256;  // on request, as it reads a whole library
    bool in_workers = false;
  };
  Loaded& load(SolverId id);
  std::string serve(std::string_view request);

  Pipeline& pipeline_;
  const Settings& settings_;
  std::vector<std::string> names_;
  std::vector<std::optional<Loaded>> loaded_;
  std::unique_ptr<WorkerPool> workers_;
};

}  // namespace b17::verifier
