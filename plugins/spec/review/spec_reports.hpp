// The answers of `vacuity` and `witness`, told to a signer.
#pragma once

#include "review/evidence.hpp"
#include "subject.hpp"

namespace b17::spec::review {

// Its trivial clauses, the ways to meet it with no work, and the slack in its cost.
void read_vacuity(const Subject& subject, const json::object& report, Evidence& found);
// It adds an example from the `vacuity` report for each clause that the entries never break.
void read_witness(const Subject& subject, const json::array& entries, const json::object& report,
                  Evidence& found);

}  // namespace b17::spec::review
