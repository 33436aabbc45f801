// What the backend's tests share.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/testing.hpp"

namespace b17::backend_rust {

inline std::string program(std::string_view name) {
  return testing::source_path(fmt::format("plugins/backend-rust/tests/programs/{}", name));
}

// Each test is a process of its own, so they share builds through a cache in the build folder.
inline std::string shared_cache() {
  return std::filesystem::path(host_path()).parent_path() / "../rust-test-cache";
}

// Runs b17c in a folder of its own, with a cache of its own.
class Commands : public ::testing::Test {
 protected:
  ProcessResult b17c(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), host_path());
    return run(arguments);
  }
  ProcessResult run(const std::vector<std::string>& command, const std::string& input = "") {
    return run_process({.command = command,
                        .input = input,
                        .folder = folder_.path(),
                        .environment = environment_});
  }
  // It must succeed, and warn of nothing. Gives what it printed.
  std::string quietly(const std::vector<std::string>& command, const std::string& input = "") {
    const ProcessResult result = run(command, input);
    EXPECT_EQ(result.exit_code, 0) << result.out;
    EXPECT_EQ(result.err, "");
    return result.out;
  }
  static void expect_refusal(const ProcessResult& result, const std::string& reason) {
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, ::testing::HasSubstr(reason));
  }

  TemporaryFolder folder_;
  std::vector<std::pair<std::string, std::string>> environment_ = {
      {"B17_RUST_CACHE", folder_ / "cache"}};
  const std::string partly_proved_ = program("partly_proved.b17");
};

}  // namespace b17::backend_rust
