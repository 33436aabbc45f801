// The Rechecker role: every goal is generated afresh, grounded by its proof, and refuted.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/roles/rechecker.hpp"
#include "b17/options.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/workers.hpp"
#include "proof_file.hpp"

namespace b17::recheck {

class ProofChecker final : public Rechecker {
 public:
  ProofChecker(Pipeline& pipeline, const Options& options);

  std::vector<RecheckedItem> recheck(const std::vector<ProofSubject>& subjects,
                                     std::string_view proofs,
                                     const RecheckRequest& request) override;
  smt::Query ground(smt::Query query, const json::value& proof) const override;
  Solver& solver(const std::optional<std::string>& name) override;

 private:
  const ProofFile& shipped_proofs();

  Pipeline& pipeline_;
  std::optional<std::string> solver_name_;
  WorkerLimits limits_;
  std::unique_ptr<Pipeline> second_opinion_;  // holds the default solver, if `pipeline_` does not
  std::optional<ProofFile> shipped_;
};

}  // namespace b17::recheck
