// docs/trust.md says how much code is trusted.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "b17/fixture.hpp"

namespace b17::recheck {
namespace {

// Of a source file, or of a folder's without its tests.
long lines_in(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) {
    long lines = 0;
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      if (entry.path().filename() != "tests") lines += lines_in(entry.path());
    }
    return lines;
  }
  const bool is_code = path.extension() == ".cpp" || path.extension() == ".hpp";
  return is_code ? std::ranges::count(read_file(path), '\n') : 0;
}

TEST(TrustedPart, HasTheSizeThatTheDocsGiveToWithinATwentieth) {
  const std::string page = read_file(testing::source_path("docs/trust.md"));
  std::vector<std::string> paths;
  for (const std::string& row : split(page.substr(page.find("| Code | Lines |")), '\n')) {
    if (!row.starts_with('|')) break;
    if (!row.starts_with("| `")) continue;
    paths.push_back(split(row, '`').at(1));
    std::string figure = split(row, '|').at(1);
    std::erase(figure, ',');
    const long lines = lines_in(testing::source_path(paths.back()));
    EXPECT_LE(std::abs(std::stol(figure) - lines) * 20, lines)
        << paths.back() << " has " << lines << " lines";
  }
  EXPECT_THAT(paths, ::testing::IsSupersetOf({"plugins/recheck", "plugins/lean/statement"}));
}

}  // namespace
}  // namespace b17::recheck
