// The suite's programs, and the label that each one's path gives it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::suite {

struct Program {
  std::string name;  // its path below suite/

  std::string path() const { return testing::source_path("suite/" + name); }

  Subset subset() const {
    if (name.ends_with(".babel")) return Subset::Two;
    return name.starts_with("accept/") || name.starts_with("reject/") ? Subset::Zero : Subset::One;
  }

  // The code that starts its file name; empty for a program that must verify.
  std::string code() const {
    const std::string file = std::filesystem::path(name).stem();
    if (!file.starts_with("E-")) return {};
    const auto word = std::ranges::find_if(file, [](char c) { return c >= 'a' && c <= 'z'; });
    const std::string start(file.begin(), word);
    return word == file.end() ? start : start.substr(0, start.rfind('-'));
  }

  // True, but beyond the solvers so far. It must only be answered.
  bool is_open() const { return name.starts_with("hard/open-"); }

  bool fails_a_proof() const { return code().starts_with("E-PROOF-"); }

  friend auto operator<=>(const Program&, const Program&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Program& program) {
    return out << program.name;
  }
};

// At any depth below a folder of the suite, in name order.
inline std::vector<Program> programs_below(const std::string& folder = {},
                                           const std::string& extension = ".b17") {
  const std::filesystem::path suite = testing::source_path("suite");
  std::vector<Program> programs;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(suite / folder)) {
    if (entry.path().extension() != extension) continue;
    programs.push_back({entry.path().lexically_relative(suite)});
  }
  std::ranges::sort(programs);
  return programs;
}

// From the lines `FILE:LINE:COL: CODE: MESSAGE`.
inline std::set<std::string> error_codes(const std::string& output, const std::string& path) {
  std::set<std::string> codes;
  for (const std::string& line : split(output, '\n')) {
    if (!line.starts_with(path + ":")) continue;
    const std::vector<std::string> parts = split(line.substr(path.size()), ':');
    if (parts.size() > 3 && parts[2].starts_with(" E-")) codes.insert(parts[2].substr(1));
  }
  return codes;
}

// GoogleTest allows only letters, digits and `_` in a name.
inline std::string test_name(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '/' || c == '-' || c == '.'; }, '_');
  return text;
}

}  // namespace b17::suite
