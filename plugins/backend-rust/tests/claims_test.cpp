// What `emit` and `build` claim about a program: its level, its report and its documentation.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::backend_rust {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// In `proj`, `three` of `app` calls `two` of `lib`, which calls `one` of `base`. Nothing calls
// `spare` of `lib`. The manifest asks only for L0.
class Claims : public ::testing::Test {
 protected:
  Claims() {
    for (const char* name : {"b17.yaml", "base.b17", "lib.b17", "app.b17"}) {
      folder_.write(fmt::format("proj/{}", name), released(fmt::format("{}.txt", name)));
    }
    folder_.write("alone.b17", released("alone.b17.txt"));
  }

  static std::string released(std::string_view name) {
    return read_file(testing::source_path(fmt::format("suite/released/reports/{}", name)));
  }

  void edit(std::string_view file, std::string_view from, std::string_view to) const {
    std::string text = read_file(folder_ / file);
    folder_.write(file, text.replace(text.find(from), from.size(), to));
  }
  void break_base() const { edit("proj/base.b17", "(return 1)", "(return 5)"); }

  ProcessResult b17c(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), host_path());
    const std::string cache =
        std::filesystem::path(host_path()).parent_path() / "../rust-test-cache";
    return run_process({.command = std::move(arguments),
                        .folder = folder_.path(),
                        .environment = {{"B17_RUST_CACHE", cache}}});
  }
  void verify(const std::string& path) const {
    ASSERT_EQ(b17c({"verify", "--report", "r.json", path}).exit_code, 0);
  }
  ProcessResult build(const std::string& path,
                      std::vector<std::string> flags = {"--report", "r.json"}) const {
    std::filesystem::remove(folder_ / "bin");
    flags.insert(flags.begin(), {"build", "--pipeline", "fuzz", "-o", "bin", path});
    return b17c(std::move(flags));
  }
  bool has(std::string_view file) const { return std::filesystem::exists(folder_ / file); }

  void expect_refusal(const std::string& path, const std::string& reason) const {
    const std::string before = read_file(folder_ / "r.json");
    const ProcessResult result = build(path);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(reason));
    EXPECT_FALSE(has("bin"));
    EXPECT_EQ(read_file(folder_ / "r.json"), before);
  }

  std::string reported(std::string_view pointer) const {
    return one_line_json(parse_json(read_file(folder_ / "r.json"), "r.json").at_pointer(pointer));
  }

  TemporaryFolder folder_;
};

TEST_F(Claims, AReportCoversTheModulesThatAreUsedThroughOthers) {
  verify("proj/app.b17");
  edit("proj/base.b17", "(def one", "\n\n(def one");
  ASSERT_EQ(build("proj/app.b17").exit_code, 0);
  EXPECT_EQ(reported("/level"), "\"L3-S\"");
  break_base();
  expect_refusal("proj/app.b17", "`base`, which it uses, has changed since");
}

TEST_F(Claims, AReportCoversWhichModulesAreUsedAndTheCoreLibrary) {
  verify("proj/base.b17");
  folder_.write("proj/alone.b17", released("alone.b17.txt"));
  edit("proj/b17.yaml", "{name: base,", "{name: alone}\n  - {name: base, uses: [alone],");
  expect_refusal("proj/base.b17", "it did not use `alone` then");

  verify("alone.b17");
  edit("r.json", reported("/core_sha256"), "\"another\"");
  expect_refusal("alone.b17", "the core library has changed since");
}

TEST_F(Claims, AReportFromAnotherSubsetIsVerifiedAgain) {
  ASSERT_EQ(b17c({"verify", "--subset", "0", "--report", "r.json", "alone.b17"}).exit_code, 0);
  ASSERT_EQ(build("alone.b17").exit_code, 0);
  EXPECT_EQ(reported("/subset"), "\"0\"");
  EXPECT_EQ(reported("/backend/verified_again/subset"), "\"1\"");
}

TEST_F(Claims, DefsThatAReportLeavesOutAreNamed) {
  edit("proj/lib.b17", "(return 7)", "(return 8)");
  verify("proj/app.b17");
  EXPECT_THAT(build("proj/app.b17").err, HasSubstr("r.json says nothing of `spare`"));
  EXPECT_EQ(reported("/backend/not_covered"), "[\"spare\"]");

  std::filesystem::remove(folder_ / "r.json");
  ASSERT_EQ(build("proj/app.b17").exit_code, 0);
  EXPECT_EQ(reported("/backend/not_covered"), "[]");
  EXPECT_EQ(reported("/level"), "\"L0\"");
}

TEST_F(Claims, AProjectNeedsAReportOnEachMember) {
  verify("proj");
  EXPECT_EQ(build("proj").err, "");
  EXPECT_EQ(reported("/0/backend"), reported("/2/backend"));
  verify("proj/app.b17");
  expect_refusal("proj", "is not a report on this text of proj/base.b17");
  verify("proj");
  break_base();
  expect_refusal("proj", "is not a report on this text of proj/base.b17");
}

TEST_F(Claims, WhatIsNoReportIsRefused) {
  for (const char* text : {"7", "[]", "[null, {\"input_sha256\": 1}]"}) {
    folder_.write("r.json", text);
    expect_refusal("alone.b17", "r.json is not a report on this text");
  }
}

TEST_F(Claims, ReleasedReportsStillCount) {
  for (const auto& [report, path, level] :
       {std::tuple("alone.json", "alone.b17", "/level"),
        std::tuple("member.json", "proj/app.b17", "/backend/verified_again/level"),
        std::tuple("members.json", "proj", "/2/backend/verified_again/level"),
        std::tuple("built-project.json", "proj", "/backend/verified_again/level")}) {
    folder_.write("r.json", released(report));
    const ProcessResult result = build(path);
    ASSERT_EQ(result.exit_code, 0) << report << result.err;
    EXPECT_EQ(reported(level), "\"L3-S\"") << report;
    EXPECT_THAT(reported(""), HasSubstr("\"0.1\"")) << report;
  }
}

TEST_F(Claims, AReleasedReportDoesNotVouchForAUsedModuleThatBroke) {
  break_base();
  folder_.write("r.json", released("member.json"));
  expect_refusal("proj/app.b17", "claims L3-S for proj/app.b17, which now reaches L0");
  for (const char* report : {"members.json", "built-project.json"}) {
    folder_.write("r.json", released(report));
    expect_refusal("proj", "is not a report on this text");
  }
}

TEST_F(Claims, NothingIsWrittenBelowTheLevel) {
  EXPECT_EQ(build("proj/app.b17", {"--proved", "--level", "L3"}).err, "");
  EXPECT_TRUE(has("bin"));
  break_base();
  for (const char* path : {"proj", "proj/app.b17", "proj/base.b17"}) {
    const ProcessResult result = build(path, {"--level", "L1", "--report", "r.json"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("in def one: (== r 1)"), HasSubstr("L0, not L1")));
    EXPECT_FALSE(has("bin") || has("r.json"));
  }
  const ProcessResult emitted = b17c({"emit", "--proved", "--level", "L3", "proj"});
  EXPECT_EQ(emitted.exit_code, 1);
  EXPECT_EQ(emitted.out, "");
  EXPECT_EQ(b17c({"emit", "--crate", "crate", "--level", "L2", "proj"}).exit_code, 1);
  EXPECT_FALSE(has("crate"));
  EXPECT_EQ(b17c({"emit", "--level", "L0", "proj"}).exit_code, 0);
  EXPECT_EQ(b17c({"emit", "--level", "L4", "proj"}).exit_code, 2);
  edit("alone.b17", "(> r x)", "(> r y)");
  EXPECT_EQ(b17c({"emit", "--level", "L0", "alone.b17"}).exit_code, 1);
}

TEST_F(Claims, ALevelAloneRemovesNoCheck) {
  EXPECT_EQ(b17c({"emit", "--level", "L3", "alone.b17"}).out, b17c({"emit", "alone.b17"}).out);
}

TEST_F(Claims, WhatIsUnprovedIsSaidAndMarked) {
  edit("proj/base.b17", "(== r 1)", "(== r 1) (> r 0)");
  edit("proj/lib.b17", "(call one)) (return (+ n 1))", "(call spare)) (return (- n 5))");
  edit("proj/lib.b17", "(return 7)", "(return 8)");
  const ProcessResult result = b17c({"emit", "--proved", "proj/app.b17"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("proj/lib.b17:6:"), HasSubstr("POST goal is refuted"),
                                HasSubstr("reaches only L0"), Not(HasSubstr("def one"))));
  for (const std::string& source : {result.out, b17c({"emit", "--level", "L0", "proj"}).out}) {
    EXPECT_THAT(source, AllOf(HasSubstr("/// - `(== r 1)`\n"), HasSubstr("/// - `(> r 0)`\n"),
                              HasSubstr("/// - `(== r 7)` **Not proved: refuted by a run.**\n"),
                              // Its own goal is proved, but from a clause that is false.
                              HasSubstr("/// - `(== r 3)` **Not proved")));
  }
}

}  // namespace
}  // namespace b17::backend_rust
