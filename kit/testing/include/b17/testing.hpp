// What tests share: the built toolchain, in this process or as a command.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/process.hpp"

namespace b17::testing {

// A path in the checkout, such as `suite/accept`.
std::string source_path(std::string_view relative);
// The `.b17` files directly in a folder of the checkout, in name order.
std::vector<std::string> programs_in(std::string_view relative);
// The library of a plugin built with b17_add_test_plugin, for a pipeline's `use`.
std::string test_plugin_path(std::string_view name);

// Runs the built `b17c` in `folder`, or else in an empty one that is removed afterwards.
ProcessResult run_b17c(std::vector<std::string> arguments, std::string input = {},
                       const std::string& folder = {});

// The `default` pipeline, opened once.
Pipeline& default_pipeline();
// Whether its solver is older than the one that scripts/setup installs. A few tests then skip.
bool solver_is_old();
// A whole module around some items, which start on line 2.
std::string module_text(std::string_view items);
Checked check_items(std::string_view items, Subset subset = Subset::One);
// These throw, with the diagnostics, unless it passes tier 0.
ModulePtr load_items(std::string_view items, Subset subset = Subset::One);
ModulePtr load_file(const std::string& path, Subset subset = Subset::One);

std::vector<std::string> codes_of(const Diagnostics& diagnostics);

}  // namespace b17::testing
