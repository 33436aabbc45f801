// cvc5 keeps its terms in one store per thread, so each use would sway the next. Here every use
// happens in a forked child, which starts from the same untouched solver and takes its traces
// along.
#pragma once

#include <cvc5/cvc5.h>

#include <functional>
#include <string>

#include "b17/query.hpp"

namespace b17::smt_cvc5 {

// An exception or a crash in the child becomes the answer's status and detail.
smt::Answer in_child(const std::function<smt::Answer(cvc5::Solver&)>& work);

// Such as `1.0.3`. Asking leaves the solver untouched.
std::string library_version();

}  // namespace b17::smt_cvc5
