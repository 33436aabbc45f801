// A copy of suite/released/signed-project to edit and to run b17c in.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::testing {

class SignedProject : public ::testing::Test {
 protected:
  SignedProject() {
    std::filesystem::copy(source_path("suite/released/signed-project"), folder.path(),
                          std::filesystem::copy_options::recursive);
    for (const std::string file : {"pin.b17", "limits.b17"}) {
      std::filesystem::rename(folder / (file + ".txt"), folder / file);
    }
  }

  // The words are split at spaces. Gives the exit code, a space, and all that it printed.
  std::string b17c(std::string_view words) const {
    const ProcessResult result = run_b17c(split(words, ' '), {}, folder.path());
    return fmt::format("{} {}{}", result.exit_code, result.out, result.err);
  }

  // Everywhere in the file.
  void replace(std::string_view file, std::string_view old, std::string_view with) const {
    std::string text = read_file(folder / file);
    EXPECT_THAT(text, ::testing::HasSubstr(std::string(old)));
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
      text.replace(at, old.size(), with);
    }
    folder.write(file, text);
  }

  void exchange(std::string_view file, std::string_view one, std::string_view other) const {
    replace(file, one, "@");
    replace(file, other, one);
    replace(file, "@", other);
  }

  void add_items(std::string_view file, std::string_view items) const {
    std::string text = read_file(folder / file);
    folder.write(file, text.insert(text.rfind(')'), "\n" + std::string(items)));
  }

  void sign(std::string_view name, std::string_view flags = "") const {
    EXPECT_THAT(b17c(fmt::format("spec sign . {} reviewer {}", name, flags)),
                ::testing::StartsWith("0 "));
  }

  json::value json_in(std::string_view file) const {
    return parse_json(read_file(folder / file), file);
  }

  TemporaryFolder folder;
};

// Matches what SignedProject::b17c gives.
template <typename... Texts>
auto exits_saying(int exit, const Texts&... texts) {
  return ::testing::AllOf(::testing::StartsWith(fmt::format("{} ", exit)),
                          ::testing::HasSubstr(texts)...);
}

inline auto passes_with_no_warning() {
  return ::testing::AllOf(::testing::StartsWith("0 "), ::testing::Not(::testing::HasSubstr(" W-")));
}

}  // namespace b17::testing
