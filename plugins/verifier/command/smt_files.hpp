// Goals as SMT-LIB files that any solver can run.
#pragma once

#include <string>

#include "b17/goals.hpp"
#include "b17/stages/proving.hpp"
#include "session.hpp"

namespace b17::verifier {

// Writes `FOLDER/PREFIX-NNNN-ITEM-FAMILY.smt2` for each goal of the module's own items.
void dump_goals(Pipeline& pipeline, const Module& module, const SolvingOptions& options,
                const std::string& folder, const std::string& prefix);
// Saves the query beside the cache, and gives a note that says where.
std::string save_disputed(const Session& session, const GoalSet& goals, const Goal& goal);

}  // namespace b17::verifier
