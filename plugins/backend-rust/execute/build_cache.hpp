// Binaries, kept for each user under a digest of their source, compiler and flags.
#pragma once

#include <memory>
#include <string>

#include "b17/support/files.hpp"
#include "execute/rustc.hpp"
#include "settings.hpp"

namespace b17::backend_rust {

// A built program. Its file lasts as long as this does, if no cache could take it.
struct Binary {
  std::string path;
  std::shared_ptr<const TemporaryFolder> folder;
};

Binary build_afresh(const Rustc& rustc, const std::string& source);
Binary build_cached(const Settings& settings, const Rustc& rustc, const std::string& source);

// Puts an executable copy of `from` at `to`, all at once. Throws UsageError.
void install_binary(const std::string& from, const std::string& to);

}  // namespace b17::backend_rust
