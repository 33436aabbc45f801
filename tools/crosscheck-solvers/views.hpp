// The findings for people and for spreadsheets. Names and messages stay text in each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "findings.hpp"

namespace b17::crosscheck_solvers {

std::string table(const Findings& findings);
std::string csv(const Findings& findings);
// One file that loads nothing and runs no script.
std::string page(const Findings& findings);

// What the table and the page both show. The first line of a grid holds its headings.
using Grid = std::vector<std::vector<std::string>>;
Grid category_grid(const Findings& findings);
Grid solver_grid(const Findings& findings);
std::string headline(const Findings& findings);
std::vector<std::string> alarms(const Findings& findings);
// Such as `unknown (out of budget)`.
std::string describe(const SolverResult& result);
// The rows that differ, the gravest first.
std::vector<const Row*> differing_rows(const Findings& findings);

}  // namespace b17::crosscheck_solvers
