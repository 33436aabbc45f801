#include "program.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "b17/support/errors.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"

namespace b17::lean {
namespace {

// Of Lean 4. The options of `grind` differ in earlier ones.
constexpr int kOldestMinorVersion = 33;

std::vector<std::string> usual_places() {
  const auto folder = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::string(value != nullptr && *value == '/' ? value : "");
  };
  std::string cache = folder("XDG_CACHE_HOME");
  if (cache.empty()) cache = folder("HOME") + "/.cache";
  return {"lean", cache + "/b17c/lean/bin/lean"};
}

bool is_new_enough(std::string_view version) {
  constexpr std::string_view kOpening = "Lean (version 4.";
  if (!version.starts_with(kOpening)) return false;
  int minor = 0;
  std::from_chars(version.data() + kOpening.size(), version.data() + version.size(), minor);
  return minor >= kOldestMinorVersion;
}

}  // namespace

Program find_lean(const std::optional<std::string>& command) {
  std::string found = command ? fmt::format("there is no program `{}`", *command)
                              : std::string("there is no `lean` on PATH");
  for (const std::string& place : command ? std::vector{*command} : usual_places()) {
    const std::optional<std::string> path = find_program(place);
    if (!path) continue;
    const ProcessResult asked = run_process({.command = {*path, "--version"},
                                             .timeout = std::chrono::seconds(60),
                                             .max_output = 1U << 16U});
    const std::string version(trim(asked.out.substr(0, asked.out.find('\n'))));
    if (asked.exit_code == 0 && is_new_enough(version)) return {*path, version};
    found = fmt::format("`{} --version` says `{}`", *path,
                        shorten(version.empty() ? trim(asked.err) : version, 120));
  }
  throw UsageError(fmt::format(
      "checking by a kernel needs Lean 4.{} or later, but {}. Run `scripts/setup lean` in b17c's "
      "checkout (2.8 GB), put your own on PATH, or name it in a pipeline: "
      "`{{use: lean, with: {{command: PATH}}}}`",
      kOldestMinorVersion, found));
}

}  // namespace b17::lean
