// A module's level and its trusted-base report.
#pragma once

#include <cstddef>
#include <vector>

#include "b17/report.hpp"
#include "diagnosis/runner.hpp"
#include "proof/item_proof.hpp"
#include "report/seeded_tests.hpp"
#include "session.hpp"
#include "subject.hpp"

namespace b17::verifier {

// The level and the lists of goals. The outcomes are those of the items asked for, and then of all
// that those rest on, with the closure marked. Every one counts alike, whichever module it is in.
// It disputes a goal of the closure that a test breaks.
void assess(Runner& runner, std::vector<ItemOutcome>& outcomes, std::size_t asked_for,
            TestsByDef& known_tests, Report& report);

// What the report says of the program and the toolchain, with the items of used modules that the
// outcomes cover.
Report describe_subject(const Session& session, const Subject& subject,
                        const std::vector<ItemOutcome>& outcomes);

}  // namespace b17::verifier
