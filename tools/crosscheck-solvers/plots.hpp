// Plots as inline SVG, styled by the page.
#pragma once

#include <cstddef>
#include <string>

#include "findings.hpp"

namespace b17::crosscheck_solvers {

// Each goal's time on one solver against its time on another. No proof puts it on the far edge.
std::string scatter_plot(const Findings& findings, std::size_t across, std::size_t up);
// For each solver, how many goals it proves within a given time for each.
std::string cactus_plot(const Findings& findings);

}  // namespace b17::crosscheck_solvers
