// Lean as a proof kernel: many theorems to a process, and several processes at once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/roles/proof_kernel.hpp"
#include "b17/options.hpp"
#include "b17/support/workers.hpp"
#include "program.hpp"

namespace b17::lean {

class LeanKernel final : public ProofKernel {
 public:
  explicit LeanKernel(const Options& options);

  Report::StageDigest identify() override;
  std::vector<KernelVerdict> check(const std::vector<const smt::Query*>& problems,
                                   const KernelOptions& options) override;

 private:
  const Program& program();

  std::optional<std::string> command_;
  WorkerLimits limits_;
  std::optional<Program> program_;
};

}  // namespace b17::lean
