// The certificate: for each def, what was shown and all that it rests on.
#pragma once

#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17::verifier {

// For the defs of `tree`. The verification must have a report.
json::array certificate_records(Pipeline& pipeline, const Verification& verification,
                                const Tree& tree);
json::object certificate(json::array records);

}  // namespace b17::verifier
