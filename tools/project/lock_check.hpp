// Holding a project to its lockfile.
#pragma once

#include <vector>

#include "lockfile.hpp"
#include "manifest.hpp"
#include "members.hpp"

namespace b17::project {

// Adds to each member what the lockfile holds against it, or against a module that it uses.
void check_lock(Pipeline& pipeline, const Lockfile& lockfile, std::vector<Member>& members);

// The same for dependencies, which must be pinned even where nothing else is.
void check_dependencies(const std::vector<Package>& packages, const Lockfile& lockfile,
                        std::vector<Member>& members);

// For a file that the manifest does not list: taking a module out must not free it of its pins.
Diagnostics check_dropped_module(const Lockfile& lockfile, const Manifest& manifest,
                                 const Tree& tree);

}  // namespace b17::project
