// `b17c serve`.
#pragma once

#include "session.hpp"

namespace b17::agent {

// Answers until the input has ended and every call is done, or until the client stops reading.
void serve(const Session& session);

}  // namespace b17::agent
