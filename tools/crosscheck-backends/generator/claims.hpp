// Random ghost statements. They are true, unless they are the def's mistake.
#pragma once

#include <string>

#include "draft.hpp"

namespace b17::crosscheck_backends {

std::string random_claim(Draft& draft);

}  // namespace b17::crosscheck_backends
