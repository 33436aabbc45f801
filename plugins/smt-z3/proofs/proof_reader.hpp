// Takes the instances out of a Z3 proof, and leaves the rest of it.
#pragma once

#include "b17/kit/roles/proofs.hpp"
#include "engine.hpp"

namespace b17::smt_z3 {

// The engine has just proved a query over these formulas, with proofs on.
Instantiation read_proof(Engine& engine, const smt::Formulas& formulas);

}  // namespace b17::smt_z3
