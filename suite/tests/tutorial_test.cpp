// Follows the README and the tutorial as a reader would, straight from their Markdown.
// docs/testing.md says what each kind of fenced block means.
#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <regex>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::suite {
namespace {

constexpr std::string_view kGap = "…";

// Whether `actual` is what a page shows, in which a gap stands for any text.
bool is_shown_by(std::string_view actual, std::string_view shown) {
  const std::size_t gap = shown.find(kGap);
  if (gap == std::string_view::npos) return actual == shown;
  if (!actual.starts_with(shown.substr(0, gap))) return false;
  for (std::size_t at = gap; at <= actual.size(); ++at) {
    if (is_shown_by(actual.substr(at), shown.substr(gap + kGap.size()))) return true;
  }
  return false;
}

// These counts move with every change to the prover, and the tutorial says that they may differ.
std::string without_effort(const std::string& text) {
  return std::regex_replace(text, std::regex(R"(\d+ from the cache, \d+ units)"), "some units");
}

class Reader {
 public:
  // Gives the number of commands that it ran.
  int follow(const std::string& page) {
    std::istringstream lines(read_file(testing::source_path(page)));
    const std::regex command_in_table(R"(\| .* \| `(b17c [^`]*)` \|)");
    for (std::string line; std::getline(lines, line) && !::testing::Test::HasFailure();) {
      if (std::smatch row; std::regex_match(line, row, command_in_table)) {
        run(row[1], std::string(kGap));
      } else if (line.starts_with("```")) {
        const std::vector<std::string> words = split(line.substr(3), ' ');
        std::vector<std::string> block;
        while (std::getline(lines, line) && line != "```") block.push_back(line);
        follow_block(words, block);
      }
    }
    return commands_;
  }

 private:
  void follow_block(const std::vector<std::string>& words, const std::vector<std::string>& block) {
    if (!words.empty() && words[0] == "console") run_transcript(block);
    if (words.size() < 2) return;
    const std::string path = folder_ / words[1];
    if (words[0] == "diff") {
      edit(path, block);
    } else {
      const std::string start = words.back() == "append" ? read_file(path) + "\n" : "";
      write_atomically(path, start + join(block, "\n") + "\n");
    }
  }

  static void edit(const std::string& path, const std::vector<std::string>& diff) {
    std::string before;
    std::string after;
    for (const std::string& line : diff) {
      if (!line.starts_with('+')) before += line.substr(1) + "\n";
      if (!line.starts_with('-')) after += line.substr(1) + "\n";
    }
    std::string text = read_file(path);
    const std::size_t at = text.find(before);
    ASSERT_TRUE(at != std::string::npos && at == text.rfind(before)) << "not once:\n" << before;
    write_atomically(path, text.replace(at, before.size(), after));
  }

  void run_transcript(const std::vector<std::string>& block) {
    for (std::size_t at = 0; at < block.size();) {
      const std::string command = block[at++].substr(2);
      std::string shown;
      while (at < block.size() && !block[at].starts_with("$ ")) shown += block[at++] + "\n";
      run(command, shown);
    }
  }

  void run(const std::string& command, const std::string& shown) {
    ++commands_;
    if (command.starts_with("cd ")) {
      folder_ /= command.substr(3);
      return;
    }
    const ProcessResult result =
        run_process({.command = {"sh", "-c", "exec 2>&1; PATH=$0:$PATH; " + command, programs_},
                     .folder = folder_,
                     .environment = {{"B17_RUST_CACHE", scratch_ / "rust"}}});
    const bool shows_a_failure = std::regex_search(shown, std::regex(": E-|FINDING"));
    EXPECT_EQ(result.exit_code, shows_a_failure ? 1 : 0) << command << "\n" << result.out;
    EXPECT_TRUE(is_shown_by(without_effort(result.out), without_effort(shown)))
        << "$ " << command << "\n"
        << result.out << "The page shows:\n"
        << shown;
  }

  TemporaryFolder scratch_;
  std::filesystem::path folder_ = scratch_.path();
  std::string programs_ = std::filesystem::path(host_path()).parent_path();
  int commands_ = 0;
};

TEST(Manual, AGapHidesOnlyItsOwnText) {
  EXPECT_TRUE(is_shown_by("a\nb\nc\nd\n", "a\n…\nd\n"));
  EXPECT_FALSE(is_shown_by("a\nb\nc\n", "a\n…\nd\n"));
  EXPECT_FALSE(is_shown_by("x\nb\nd\n", "a\n…\nd\n"));
  EXPECT_FALSE(is_shown_by("a\nb\n", "a\n"));
}

TEST(Manual, TheReadmeDoesWhatItShows) { EXPECT_GE(Reader().follow("README.md"), 9); }

TEST(Manual, TheTutorialDoesWhatItShows) {
  if (testing::solver_is_old()) GTEST_SKIP() << "the transcripts are those of the newer Z3";
  EXPECT_GE(Reader().follow("docs/tutorial.md"), 20);
}

}  // namespace
}  // namespace b17::suite
