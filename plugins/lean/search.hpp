// Running Lean on theorems until each is accepted or has had all its tactics.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/roles/proof_kernel.hpp"
#include "b17/support/workers.hpp"
#include "program.hpp"
#include "script.hpp"
#include "tactics.hpp"

namespace b17::lean {

struct Theorem {
  std::string name;
  std::string_view statement;
  std::vector<Tactic> tactics;  // from the one now being tried
  std::optional<std::string> refusal = "it was not tried";

  void add_to(Script& script) const {
    script.add(name, statement, tactics.front().text, tactics.front().budget);
  }
};

// Which theorems share a file never depends on the number of jobs, so neither does any verdict.
void prove(std::vector<Theorem>& theorems, const Program& program, const WorkerLimits& limits,
           const KernelOptions& options);

}  // namespace b17::lean
