// A module that verified with nothing to say, remembered by its text. That spares generating its
// goals again, which is most of a cached run.
#pragma once

#include <optional>

#include "session.hpp"

namespace b17::verifier {

// Its goals have verdicts, but no sites or costs.
std::optional<Verification> recall_module(const Session& session, const ModulePtr& module);
void remember_module(const Session& session, const Verification& verification);

}  // namespace b17::verifier
