// How quotients by literals bear on each other, as those of a calendar do: `y / 4`, `(y - 1) / 4`
// and `y / 100`. A solver would find it only by trying values, of which there is no end.
#pragma once

#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

void relate_quotients(Theory& theory, const Definitions& definitions);

}  // namespace b17::goals
