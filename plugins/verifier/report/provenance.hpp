// The part of a report that says what was verified, and by which stages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/report.hpp"
#include "session.hpp"

namespace b17::verifier {

Report describe_provenance(const Session& session, const Module& module);

// The module's own unsigned specs, then those that it reaches in other modules.
std::vector<std::string> unsigned_specs(Pipeline& pipeline, const Module& module,
                                        const std::optional<std::string>& allowed_signers);

}  // namespace b17::verifier
