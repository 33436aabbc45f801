// Dafny's verdict on a reply.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "b17/options.hpp"
#include "b17/support/process.hpp"
#include "score.hpp"

namespace b17::gym::dafny {

// The gym's `with` settings.
struct Settings {
  explicit Settings(const Options& options);

  std::string program;
  std::chrono::seconds timeout;
};

// Throws UsageError unless Dafny 2.3 is installed, and works.
std::string version(const Settings& settings);

Score check_reply(const Settings& settings, std::string_view contract, std::string_view code);

// What one run of Dafny says of its program.
Score read_verdict(const ProcessResult& result);

}  // namespace b17::gym::dafny
