// Chooses among the routine invariants and measures that `lower` has guessed. The choice proves
// nothing: what is chosen then has goals like anything written.
#pragma once

#include "session.hpp"

namespace b17::verifier {

// The largest set of guessed invariants that hold together (Houdini's method), and for each missing
// measure the first guess that falls.
Task<Guesses> choose_guesses(Session& session, const Module& module, const Item& item);

}  // namespace b17::verifier
