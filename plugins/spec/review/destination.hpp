// The file that a page is written to.
#pragma once

#include <string>

#include "command/files.hpp"

namespace b17::spec::review {

// Throws UsageError if a page at `path` would replace a program, a manifest, a list of signatures
// or any other file that is not a web page.
void check_destination(const std::string& path, const Modules& modules);

}  // namespace b17::spec::review
