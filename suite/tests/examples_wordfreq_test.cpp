// examples/wordfreq, proved and then run on both executors.
#include <gtest/gtest.h>

#include <string>

#include "b17/testing.hpp"

namespace b17 {
namespace {

TEST(WordfreqExample, ReachesL3) {
  const ProcessResult result = testing::run_b17c(
      {"verify", "--no-cache", "--level", "L3", testing::source_path("examples/wordfreq")});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

std::string printed(const std::string& backend, const std::string& text) {
  const ProcessResult result = testing::run_b17c(
      {"run", "--backend", backend, testing::source_path("examples/wordfreq"), "--"}, text);
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return result.out;
}

TEST(WordfreqExample, PrintsTheMostFrequentFirst) {
  for (const char* const backend : {"interp", "rust"}) {
    EXPECT_EQ(printed(backend, "to be or\tnot  to be\r\n\nto é"), "3 to\n2 be\n1 not\n1 or\n1 é\n");
    EXPECT_EQ(printed(backend, " \n"), "");
  }
}

TEST(WordfreqExample, KeepsAWordWholeAcrossReads) {
  const std::string word(100'000, 'x');
  EXPECT_EQ(printed("rust", word + " a " + word), "2 " + word + "\n1 a\n");
}

}  // namespace
}  // namespace b17
