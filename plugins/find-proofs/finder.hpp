// The ProofFinder role: a search for each goal, in parallel, and the text of the file.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/roles/proofs.hpp"
#include "b17/options.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/workers.hpp"

namespace b17::find_proofs {

class Finder final : public ProofFinder {
 public:
  Finder(Pipeline& pipeline, const Options& options);

  std::string find(const std::vector<ProofSubject>& subjects, const FindRequest& request) override;

 private:
  Pipeline& pipeline_;
  WorkerLimits limits_;
};

}  // namespace b17::find_proofs
