// The last tier: a proof assistant's kernel checks what the solver has confirmed.
#pragma once

#include <vector>

#include "b17/kit/roles/proof_kernel.hpp"
#include "b17/kit/roles/rechecker.hpp"

namespace b17::recheck {

// The goals must have kept their problems.
void check_by_kernel(ProofKernel& kernel, KernelOptions options, std::vector<RecheckedItem>& items);

}  // namespace b17::recheck
