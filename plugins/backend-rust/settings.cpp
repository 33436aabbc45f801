#include "settings.hpp"

#include <cstdint>
#include <cstdlib>

namespace b17::backend_rust {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

Settings read_settings(const Options& options) {
  constexpr std::int64_t kSecondsInAWeek = 604'800;
  Settings settings;
  settings.rustc = options.has("rustc") ? options.path("rustc") : environment_variable("B17_RUSTC");
  settings.cache =
      options.has("cache") ? options.path("cache") : environment_variable("B17_RUST_CACHE");
  settings.pipeline_names_cache = options.has("cache");
  settings.optimize = options.flag("optimize").value_or(true);
  settings.proved = options.flag("proved").value_or(false);
  if (const auto seconds = options.integer("timeout", 1, kSecondsInAWeek)) {
    settings.timeout = std::chrono::seconds(*seconds);
  }
  return settings;
}

}  // namespace b17::backend_rust
