// A library's C header.
#pragma once

#include <string>

#include "library/interface.hpp"

namespace b17::backend_rust {

// A digest of all that the header declares. A caller compares it with the library's own.
std::string fingerprint(const Interface& interface);
std::string c_header(const Interface& interface, const Checks& checks, const Module& module);

}  // namespace b17::backend_rust
