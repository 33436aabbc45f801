// The stage's options.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "b17/options.hpp"

namespace b17::backend_rust {

struct Settings {
  std::optional<std::string> rustc;
  std::optional<std::string> cache;
  bool pipeline_names_cache = false;
  bool optimize = true;
  bool proved = false;                          // the executor builds as `--proved` does
  std::optional<std::chrono::seconds> timeout;  // for one run
};

// B17_RUSTC and B17_RUST_CACHE stand in for the options that a pipeline leaves out.
Settings read_settings(const Options& options);

// Nothing if it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace b17::backend_rust
