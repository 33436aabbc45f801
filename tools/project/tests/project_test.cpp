#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::project {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// `top` uses `base`.
class Project : public ::testing::Test {
 protected:
  Project() {
    list("[{name: top, file: src/top.b17, uses: [base]}, {name: base}]");
    set("base", R"(
      (ghost-fn small ((x int)) bool (body (and (< -99 x) (< x 99))))
      (spec next (params (x i64)) (returns (r i64)) (requires (small x)) (ensures (> r x)) (effects))
      (def next (body (return (+ x 1)))))");
    set("src/top", R"(
      (spec positive (params) (returns (r i64)) (ensures (> r 0)) (effects))
      (def positive (body (let ((n i64)) (call next 0)) (return n))))");
  }

  void list(std::string_view modules) const {
    folder_.write("b17.yaml", fmt::format("modules: {}\n", modules));
  }

  void set(const std::string& stem, std::string_view items) const {
    folder_.write(stem + ".b17", testing::module_text(items));
    edit(stem + ".b17", "test", fs::path(stem).filename().string());
  }

  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    std::string text = read_file(folder_ / file);
    folder_.write(file, text.replace(text.find(from), from.size(), to));
  }

  // The exit code, a space, and all that it printed.
  std::string run(std::vector<std::string> arguments) const {
    const ProcessResult result = testing::run_b17c(std::move(arguments), {}, folder_.path());
    return fmt::format("{} {}{}", result.exit_code, result.out, result.err);
  }

  json::value json_in(std::string_view file) const {
    return parse_json(read_file(folder_ / file), file);
  }

  void sign_and_lock() const {
    ASSERT_THAT(run({"spec", "sign", ".", "next", "reviewer"}), StartsWith("0 "));
    ASSERT_THAT(run({"lock"}),
                AllOf(StartsWith("0 pinned next"), EndsWith("1 spec pinned, 1 not signed\n")));
  }

  TemporaryFolder folder_;
};

TEST_F(Project, IsCheckedVerifiedRunAndBuilt) {
  EXPECT_EQ(run({"check", "."}), "0 base.b17: ok\nsrc/top.b17: ok\n");
  EXPECT_THAT(run({"verify", "b17.yaml"}),
              AllOf(StartsWith("0 "), HasSubstr("src/top.b17: reached L3-S")));
  EXPECT_EQ(run({"run", ".", "positive"}), "0 ok 1\n");
  EXPECT_EQ(run({"run", "--check", ".", "next", "4"}), "0 ok 5\n");
  folder_.write(
      "quick.yaml",
      "extends: default\nstages: [{use: backend-rust, with: {cache: c, optimize: false}}]");
  ASSERT_EQ(run({"build", "--pipeline", "quick.yaml", "--proved", "--report", "r.json", "-o", "bin",
                 "."}),
            "0 ");
  EXPECT_EQ(run_process({.command = {folder_ / "bin", "positive"}}).out, "ok 1\n");
  EXPECT_EQ(json_in("r.json").at("unsigned_specs"), json::array({"next", "positive"}));
  edit("base.b17", "(+ x 1)", "(+ x 2)");
  EXPECT_THAT(run({"build", "--report", "r.json", "-o", "bin", "."}),
              HasSubstr("not a report on this text"));
}

TEST_F(Project, AMemberNamedAloneSeesWhatItUses) {
  EXPECT_EQ(run({"run", "src/top.b17", "positive"}), "0 ok 1\n");
  EXPECT_EQ(testing::run_b17c({"check", "top.b17"}, {}, folder_ / "src").out,
            "../src/top.b17: ok\n");
  fs::copy_file(folder_ / "src/top.b17", folder_ / "src/unlisted.b17");
  EXPECT_THAT(run({"check", "src/unlisted.b17"}), HasSubstr("E-TYPE-002"));
}

TEST_F(Project, ABodyEditProvesOnlyThatItemAgain) {
  ASSERT_THAT(run({"verify", "."}), StartsWith("0 "));
  edit("base.b17", "(+ x 1)", "(+ x 2)");
  EXPECT_THAT(run({"verify", "."}),
              AllOf(StartsWith("0 base.b17: 2 goals, 2 proved, 0 from the cache"),
                    HasSubstr("src/top.b17: 2 goals, 2 proved, 2 from the cache, 0 units")));
}

TEST_F(Project, AUsedModulesUnprovedLemmaProvesNothing) {
  set("base", "(lemma magic (params) (ensures false) (body))");
  set("src/top", R"((spec positive (params) (returns (r i64)) (ensures (> r 0)) (effects))
                    (def positive (body (call magic) (return 0))))");
  EXPECT_THAT(run({"verify", "src/top.b17", "--report", "r.json", "--certificate", "c.json"}),
              AllOf(StartsWith("1 "), HasSubstr("reached L0")));
  EXPECT_EQ(one_line_json(json_in("r.json").at("admitted")), R"(["magic"])");
  EXPECT_EQ(json_in("c.json").at_pointer("/defs/0/status"), "conditional");
  EXPECT_THAT(run({"agent", "check", "src/top.b17"}),
              AllOf(StartsWith("1 "), HasSubstr("rests on `magic`, which is not proved")));
  list("[{name: top, file: src/top.b17, uses: [base], level: L1}, {name: base, level: L0}]");
  EXPECT_THAT(run({"verify", "."}), StartsWith("1 "));
}

TEST_F(Project, EachModuleHasItsOwnLevel) {
  edit("base.b17", "(ensures (> r x))", "(ensures (> r 0))");
  edit("base.b17", "(+ x 1)", "(if (== x -77) 0 1)");
  list("[{name: base, level: L0}]");
  EXPECT_THAT(run({"verify", "."}), StartsWith("0 "));
  EXPECT_THAT(run({"verify", "--level", "L3", "."}), StartsWith("1 "));
  list("[{name: base}]");
  EXPECT_THAT(run({"verify", "."}), StartsWith("1 "));
}

TEST_F(Project, MistakesInTheManifestAreNamed) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"[{name: base, uses: [top]}, {name: top, file: src/top.b17, uses: [base]}]",
       "a cycle: base -> top -> base"},
      {"[{name: base, uses: [base]}]", "a cycle: base -> base"},
      {"[{name: base, uses: [bsae]}]", "no module is called `bsae`; did you mean `base`?"},
      {"[{name: base, use: [top]}]", "did you mean `uses`?"},
      {"[{name: base}, {name: base}]", "listed twice"},
      {"[{name: base}, {name: other, file: ./base.b17}]", "the same file as `base`"},
      {"[{name: top}]", "there is no file `top.b17`"},
      {"[{name: top, file: 'src\\top.b17'}]", "write paths with `/`"},
      {"[{name: top, file: src/../../top.b17}]", "leaves the project's folder"},
      {"[{name: top, file: /top.b17}]", "leaves the project's folder"},
      {"[{name: base.b17}]", "is not a module's name"},
      {"[{file: base.b17}]", "needs its `name`"},
      {"[{name: base, level: L4}]", "`level`"},
      {"[]", "needs a module"}};
  for (const auto& [modules, words] : cases) {
    list(modules);
    EXPECT_THAT(run({"check", "."}), AllOf(StartsWith("2 b17c: ./b17.yaml:1: "), HasSubstr(words)));
  }
  folder_.write("b17.yaml", "version: 3\nworkspaces: []");
  EXPECT_THAT(run({"check", "."}), HasSubstr("reads versions 1 and 2 of a manifest"));
  folder_.write("b17.yaml", "\xef\xbb\xbfsubset: 0\r\nmodules:\r\n  - name: base");
  EXPECT_EQ(run({"check", "."}), "0 base.b17: ok\n");
  set("base", "(data unit () (nothing))");
  EXPECT_THAT(run({"check", "."}), HasSubstr("E-PARSE-001"));
}

TEST_F(Project, NamesClashWhetherOrNotModulesUseEachOther) {
  set("src/top", "(lemma next (params) (body))");
  for (const char* uses : {"base", ""}) {
    list(fmt::format("[{{name: base}}, {{name: top, file: src/top.b17, uses: [{}]}}]", uses));
    EXPECT_THAT(run({"check", "."}), StartsWith("1 base.b17: ok\nsrc/top.b17:2:8: E-TYPE-002: "
                                                "`next` is already a spec, on line 4 of base.b17"));
    EXPECT_THAT(run({"run", ".", "next", "1"}), AllOf(StartsWith("2 "), HasSubstr("E-TYPE-002")));
  }
}

TEST_F(Project, AMissingUseOrAWrongNameSaysWhatToChange) {
  for (const char* modules : {"[{name: base}, {name: top, file: src/top.b17}]",
                              "[{name: top, file: src/top.b17}, {name: base}]"}) {
    list(modules);
    EXPECT_THAT(run({"check", "."}),
                HasSubstr("E-USES: `next` is in the module `base`, which `top` does not use"));
    EXPECT_THAT(run({"run", ".", "positive"}), StartsWith("2 "));
  }
  list("[{name: other, file: base.b17}]");
  EXPECT_THAT(run({"check", "."}), HasSubstr("E-USES: b17.yaml lists this module as `other`"));
}

TEST_F(Project, AUsedModulesErrorIsShownOnce) {
  for (const char* mistake : {"(+ y 1)", "(+ x 1"}) {
    edit("base.b17", "(+ x 1)", mistake);
    EXPECT_THAT(
        run({"check", "."}),
        AllOf(StartsWith("1 base.b17:"), Not(HasSubstr("\nbase.b17:")),
              HasSubstr("src/top.b17:1:9: E-USES: this module uses `base`, which does not pass")));
    EXPECT_THAT(run({"run", ".", "positive"}),
                AllOf(StartsWith("2 base.b17:"), Not(HasSubstr("E-USES"))));
    edit("base.b17", mistake, "(+ x 1)");
  }
}

TEST_F(Project, AChangedSpecFailsUntilItIsLockedAgain) {
  sign_and_lock();
  edit("base.b17", "(+ x 1)", "(+ x 2)");
  edit("src/top.b17", "(> r 0)", "(>= r 0)");
  ASSERT_THAT(run({"verify", ".", "--report", "r.json"}), StartsWith("0 "));
  EXPECT_EQ(json_in("r.json").at_pointer("/0/lockfile_sha256").as_string(),
            sha256_of_file(folder_ / "b17.lock"));

  edit("base.b17", "(< x 99)", "(< x 9)");
  const std::vector<std::vector<std::string>> commands = {
      {"check", "."}, {"verify", "base.b17"}, {"run", ".", "positive"}, {"emit", "."}};
  for (const auto& command : commands) {
    EXPECT_THAT(run(command),
                AllOf(Not(StartsWith("0 ")),
                      HasSubstr("E-LOCK: the spec `next` has changed since it was locked")));
  }
  sign_and_lock();
  EXPECT_THAT(run({"verify", "."}), StartsWith("0 "));
}

TEST_F(Project, APinGoesOnlyByLockingAgain) {
  sign_and_lock();
  set("src/top", "");
  set("base", "");
  EXPECT_THAT(run({"check", "."}),
              HasSubstr("E-LOCK: b17.lock pins the spec `next` of `base`, which is gone"));
  EXPECT_THAT(run({"lock", "."}),
              StartsWith("0 unpinned next, which is gone or no longer signed\n"));
  EXPECT_THAT(run({"check", "."}), StartsWith("0 "));
}

TEST_F(Project, ALockfileIsNeitherGuessedAtNorLost) {
  sign_and_lock();
  const std::string locked = read_file(folder_ / "b17.lock");
  edit("src/top.b17", "(return n)", "(return m)");
  EXPECT_THAT(run({"lock"}), StartsWith("1 src/top.b17:"));
  EXPECT_EQ(read_file(folder_ / "b17.lock"), locked);

  edit("b17.lock", "\"version\": 2", "\"version\": 4");
  EXPECT_THAT(run({"lock"}), AllOf(StartsWith("2 "), HasSubstr("is not of version 1 to 3")));
  for (const std::string& damaged :
       {locked.substr(0, 70), std::string("[]"), std::string(),
        std::string(R"({"format": "b17-lock", "version": 1, "specs": [3]})")}) {
    folder_.write("b17.lock", damaged);
    EXPECT_THAT(run({"check", "."}),
                AllOf(StartsWith("2 "), HasSubstr("delete it and run `b17c lock`")));
  }
}

TEST_F(Project, TheLedgerVerifiesAndServesItsRustProgram) {
  const std::string ledger = testing::source_path("examples/ledger");
  EXPECT_THAT(run({"verify", ledger}), StartsWith("0 "));
  EXPECT_EQ(run({"fmt", "--check", ledger}), "0 ");
  for (const char* file : {"/app/Cargo.toml", "/app/src/main.rs"})
    folder_.write(file, read_file(ledger + file));
  ASSERT_EQ(run({"emit", "--crate", "app/generated", ledger}), "0 ");
  const ProcessResult teller = run_process({.command = {"cargo", "run", "--offline", "--quiet"},
                                            .folder = folder_ / "app",
                                            .environment = {{"CARGO_PROFILE_DEV_DEBUG", "false"},
                                                            {"CARGO_INCREMENTAL", "0"},
                                                            {"CARGO_TARGET_DIR", "target"}}});
  EXPECT_EQ(teller.err, "");
  EXPECT_EQ(teller.out,
            "Pay { by: 1, payer: 0, payee: 1, cents: 2500 }: Accepted\n"
            "Pay { by: 2, payer: 0, payee: 1, cents: 100 }: NotAuthorised\n"
            "Pay { by: 2, payer: 1, payee: 2, cents: 9000 }: ShortOfFunds\n"
            "Pay { by: 2, payer: 1, payee: 2, cents: 3000 }: Accepted\n"
            "Pay { by: 1, payer: 2, payee: 0, cents: 1 }: NotAuthorised\n"
            "balances [7500, 0, 5000], total 12500\n");
}

TEST_F(Project, TheLedgersContractsCatchTheftAndLoss) {
  const auto after = [&](const std::string& file, std::string_view from, std::string_view to) {
    for (const auto& entry : fs::directory_iterator(testing::source_path("examples/ledger"))) {
      if (entry.is_regular_file())
        folder_.write(entry.path().filename().string(), read_file(entry.path()));
    }
    edit(file, from, to);
    return run({"verify", file});
  };
  const auto refuted =
      AllOf(StartsWith("1 "), HasSubstr("E-PROOF-POST"), HasSubstr("counterexample"));
  EXPECT_THAT(after("orders.b17", "(not allowed)", "false"), refuted);
  EXPECT_THAT(after("transfer.b17", "(+ (idx v to) amount)", "(+ (idx v to) (- amount 1))"),
              refuted);
}

TEST_F(Project, MembersBesideOneThatFailsAreStillChecked) {
  list(
      "[{name: broken}, {name: base}, {name: top, file: src/top.b17, uses: [base]},"
      " {name: user, uses: [broken]}]");
  set("broken", "(lemma odd (params) (ensures (+ 1 1)) (body))");
  set("user", "");
  EXPECT_THAT(run({"check", "."}),
              AllOf(StartsWith("1 "), HasSubstr("broken.b17:"), HasSubstr("base.b17: ok"),
                    HasSubstr("top.b17: ok"), HasSubstr("this module uses `broken`")));
  EXPECT_THAT(run({"verify", "."}), HasSubstr("top.b17: reached L3-S"));
}

}  // namespace
}  // namespace b17::project
