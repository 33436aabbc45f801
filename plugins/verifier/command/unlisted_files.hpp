// A project's verdict covers only the modules that its manifest lists.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/targets.hpp"

namespace b17::verifier {

// Logs each program that lies beside the manifest of a project in `paths`, and is not a target.
void warn_of_unlisted_files(const std::vector<std::string>& paths,
                            const std::vector<Target>& targets);

}  // namespace b17::verifier
