// One goal's entry of a proof file, and how a solver's instances become one.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "b17/kit/roles/proofs.hpp"
#include "b17/support/json.hpp"
#include "skolemisation.hpp"

namespace b17::find_proofs {

std::string_view name_of(Strategy strategy);

struct Proof {
  Strategy strategy = Strategy::Plain;
  json::array facts;
  json::array instances;
  json::array witnesses;
  json::array products;  // of terms of the ground problem that the rest gives

  // Only the parts at these positions among the assumptions of its ground problem.
  Proof restricted_to(const std::vector<std::uint32_t>& core) const;
  json::object to_json() const;
};

// Every fact, each instance under each instance of the quantifiers around it, and the witnesses
// that those call for. With `pad`, a quantifier with no instance gets an arbitrary one: a solver
// leaves no trace of one whose variables it could simplify away. Throws UsageError if it is huge.
Proof assemble_proof(const Skolemisation& skolemised, Instantiation found, bool pad);

}  // namespace b17::find_proofs
