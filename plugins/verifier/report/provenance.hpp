// The part of a report that says what was verified, and by which stages.
#pragma once

#include "b17/kit/report_parts.hpp"
#include "session.hpp"

namespace b17::verifier {

Report describe_provenance(const Session& session, const Module& module);

}  // namespace b17::verifier
