// A folder to write pipelines in and to run b17c from.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The text of the error, or a text that no test expects.
template <typename Error = UsageError, typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(accepted)";
}

class InFolder : public ::testing::Test {
 protected:
  InFolder() {
    std::filesystem::copy(test_plugin_path("kernel-tools"), folder / "tools.so");
    std::filesystem::copy(test_plugin_path("kernel-rewriter"), folder / "replacer.so");
    folder.write("tools.yaml", "stages: [{use: ./tools.so}]");
  }

  // The words are split at spaces.
  ProcessResult b17c(std::string_view words) const {
    return run_b17c(split(words, ' '), "", folder.path());
  }
  ProcessResult with_tools(const std::string& words) const {
    return b17c("--pipeline tools.yaml " + words);
  }

  // Standard error, provided that it exits 2 and prints nothing else.
  static std::string complaint(const ProcessResult& result) {
    EXPECT_EQ(result.exit_code, 2) << result.err;
    EXPECT_EQ(result.out, "");
    return result.err;
  }

  TemporaryFolder folder;
};

}  // namespace b17::testing
