// Looks for a proof of one goal that will check again.
#pragma once

#include <cstddef>
#include <optional>

#include "b17/kit/proof_files.hpp"
#include "b17/kit/roles/proofs.hpp"
#include "proof.hpp"

namespace b17::find_proofs {

struct SearchStages {
  ProofSource& source;
  Rechecker& rechecker;
  Solver& judge;  // the one that will check the proof again
};

// It calls the solvers directly, so it belongs in a process that may hang or crash.
std::optional<Proof> search_proof(const SearchStages& stages, ItemQueries& queries,
                                  std::size_t goal);

}  // namespace b17::find_proofs
