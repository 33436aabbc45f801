// The false twins of suite/b17-2/automation/cost_*.babel, and the claims that hints make easy.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "b17/testing.hpp"

namespace b17::goals {
namespace {

using ::testing::HasSubstr;

struct Twin {
  std::string item;
  std::string piece;  // its first occurrence in the item is replaced
  std::string slip;
};

ProcessResult verify_item(const std::string& text, const std::string& item) {
  const TemporaryFolder folder;
  return testing::run_b17c({"verify", "--no-cache", "--effort", "quick", "-j", "1", "--item", item,
                            folder.write("twin.babel", text)});
}

void expect_refused(const std::string& name, const std::vector<Twin>& twins) {
  const std::string text =
      read_file(testing::source_path(fmt::format("suite/b17-2/automation/{}.babel", name)));
  for (const auto& [item, piece, slip] : twins) {
    const auto at = text.find(piece, text.find(' ' + item));
    ASSERT_NE(at, std::string::npos) << item;
    const ProcessResult result =
        verify_item(std::string(text).replace(at, piece.size(), slip), item);
    EXPECT_EQ(result.exit_code, 1) << item;
    EXPECT_THAT(result.out, HasSubstr("E-PROOF-")) << item;
  }
}

TEST(FalseTwins, OfPolynomialBoundsFail) {
  expect_refused("cost_loops",
                 {{"grid", "requires n >= 0, m >= 0", "requires n >= 0"},
                  {"common", "len(b) + len(a)", "len(b) + len(b)"},
                  {"naive_search", "(len(text) - len(word) + 1)", "(len(text) - len(word))"},
                  {"shifting_sort", "(len(v) + 1) / 2", "(len(v) - 1) / 2"},
                  {"pairs", "n * (n + 1) / 2", "n * n / 2"},
                  {"triples", "n * n * n + n * n + n", "n * n * n + n * n"},
                  {"matrices", "3 * a * b * c", "2 * a * b * c"},
                  {"small", "5101", "5100"},
                  {"either_way", "{ m } else { n }", "{ n } else { m }"},
                  {"recursive", "n * (n + 1)", "n * n"}});
}

TEST(FalseTwins, OfLogarithmicBoundsFail) {
  expect_refused("cost_logarithms",
                 {{"halve", "cost bit_length(start)", "cost bit_length(start - 1)"},
                  {"shift", "cost 64", "cost 63"},
                  {"round_up", "cost 10", "cost 9"},
                  {"recursive_search", "v[mid + 1..]", "v[1..]"},
                  {"heap_sort", "4 * len(v) * bit_length(len(v))", "40 * len(v)"},
                  {"within_a_word", "66", "64"},
                  {"of_a_square", "+ 1", "- 1"},
                  {"merge_sort", "len(v) / 2", "1"},
                  {"tight_merge_sort", "bit_length(len(v) - 1)", "bit_length(len(v) / 2 - 1)"},
                  {"bottom_up", "width *= 2", "width += 1"},
                  {"monotone", "n_log_n(a) <=", "n_log_n(a) <"},
                  {"single_bit", "== k + 1", "== k"}});
}

TEST(FalseTwins, OfSizesFail) {
  expect_refused("cost_sizes", {{"fixed", "size(os) <= 2 * len(os) + 1", "size(os) <= 2 * len(os)"},
                                {"sequences", "size(x) >= 1", "size(x) == 1"},
                                {"sequences", "i < j < len(s)", "i <= j < len(s)"},
                                {"position", "cost len(v) * (size(key) + 1)", "cost 2 * len(v)"},
                                {"copy_all", "<= most", ">= most"},
                                {"square", "== len(grid)\n", "<= len(grid)\n"},
                                {"visit", "2 * size(tree) - 2", "100"}});
}

TEST(FalseTwins, OfQuotientsWitnessesAndPermutationsFail) {
  expect_refused("small_steps", {{"year_length", "if is_leap(y)", "if y % 4 == 0"},
                                 {"cycle", "146097", "146100"},
                                 {"offset", "a < base + n", "a <= base + n"},
                                 {"odd", "n % 2 != 0", "n % 3 != 0"},
                                 {"literal", "&& is_leap(b)", ""},
                                 {"shuffled", "multiset(b) == multiset(c)", "len(b) == len(c)"}});
}

}  // namespace
}  // namespace b17::goals
