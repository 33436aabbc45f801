// Projects of B17-2 modules, whose `use` lines say what they use.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "b17/infix_project.hpp"

namespace b17::project {
namespace {

using ::testing::AllOf;
using testing::exits_saying;
using ::testing::HasSubstr;
using ::testing::Not;

class Modules : public testing::InfixProject {
 protected:
  Modules() {
    list("[{name: top}, {name: base}]");
    write_module("base", R"(
      pub const MOST: u8 = 99;
      fn helper(x: u8) -> u8 requires x < MOST ensures result == x + 1 { return x + 1; }
      pub fn next(x: u8) -> u8 requires x < MOST ensures result > x { return helper(x); })");
    write_module("top", R"(use base as b;
      fn helper() -> u8 ensures result > 0 { return b.next(0); }
      pub fn next(x: u8) -> u8 ensures result > 0 { return helper(); })");
  }

  void list(const std::string& modules) const { folder.write("b17.yaml", "modules: " + modules); }
};

TEST_F(Modules, UseLinesGiveTheOrderAndNamesAreTheirModules) {
  EXPECT_EQ(b17c("check ."), "0 base.babel: ok\ntop.babel: ok\n");
  EXPECT_THAT(b17c("verify ."), exits_saying(0, "top.babel: reached L3"));
  EXPECT_EQ(b17c("run . base.next 4"), "0 ok 5\n");
  EXPECT_EQ(b17c("run top.babel next 4"), "0 ok 1\n");
  for (const char* words : {"helper base.babel", "base.helper ."}) {
    EXPECT_THAT(b17c(fmt::format("verify --item {}", words)),
                exits_saying(0, "base.babel: 2 goals"));
  }
  replace("base.babel", "return x + 1;", "return x;");
  EXPECT_THAT(b17c("verify top.babel"), exits_saying(1, "reached L0"));
}

TEST_F(Modules, ACounterexampleNamesTypesAsTheMembersFileDoes) {
  write_module("base", "pub data Cell(n: u8);");
  write_module("top", R"(use base as b; pub data Dot(x: u8);
    pub fn f(d: Dot, c: b.Cell) -> u8 ensures result == d.x { return c.n; })");
  EXPECT_THAT(b17c("verify ."), exits_saying(1, "counterexample: d = Dot(", "c = b.Cell("));
}

TEST_F(Modules, AReportCoversTheModulesThatAMemberUses) {
  ASSERT_THAT(b17c("verify --report r.json top.babel"), exits_saying(0));
  EXPECT_EQ(json_in("r.json").at_pointer("/uses/0/module"), "base");
  replace("base.babel", "return x + 1;", "return x;");
  EXPECT_THAT(b17c("build --report r.json -o bin top.babel"), exits_saying(2, "base"));
}

TEST_F(Modules, AProjectsReportCoversItsBinaryUntilStdChanges) {
  replace("top.babel", "use base", "use std.vec; use base");
  folder.write(
      "quick.yaml",
      "extends: default\nstages: [{use: backend-rust, with: {cache: c, optimize: false}}]");
  ASSERT_THAT(b17c("verify --report r.json ."), exits_saying(0));
  const std::string build = "build --pipeline quick.yaml --report r.json -o bin .";
  EXPECT_EQ(b17c(build), "0 ");
  replace("r.json", json_in("r.json").at_pointer("/1/std/0/input_sha256").as_string(), "other");
  EXPECT_THAT(b17c(build), exits_saying(2, "`std.vec` has changed since"));
}

TEST_F(Modules, AManifestThatRepeatsTheUsesMustAgree) {
  list("[{name: top, uses: [base]}, {name: base}]");
  EXPECT_THAT(b17c("check ."), exits_saying(0));
  write_module("other", "");
  list("[{name: top, uses: [other]}, {name: base}, {name: other}]");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-USES: `base` is not among this module's `uses`",
                                            "uses `other`, and it has no such `use`"));
}

TEST_F(Modules, AUseThatLeadsNowhereOrInACircleIsNamed) {
  list("[{name: top}]");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "top.babel:2:5: E-USES", "lists no module `base`",
                                            "add `- name: base`"));
  replace("top.babel", "use base", "use lib.base");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "there is no dependency `lib`"));
  replace("top.babel", "use lib.base", "use base");
  list("[{name: top}, {name: base}]");
  replace("base.babel", "pub const", "use top; pub const");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "in a cycle: top -> base -> top"));
}

TEST_F(Modules, AModuleSeesNothingThatItDoesNotUse) {
  list("[{name: base}, {name: top}]");
  write_module("top", "pub fn one() -> u8 { return next(0); }");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "top.babel:2:"));
  EXPECT_THAT(b17c("run . one"), exits_saying(2));
}

TEST_F(Modules, EitherSpellingAndEitherSubsetMayBeAMember) {
  folder.write("base.b17", R"((module base (header (purpose "P.") (invariants "I.") (failures "F."))
    (spec next (params (x i64)) (returns (r i64)) (requires (< x 9)) (ensures (> r x)) (effects))
    (def next (body (return (+ x 1))))))");
  write_module("top", "use base; pub fn one() -> i64 ensures result > 0 { return base.next(0); }");
  for (const char* subset : {"1", "2"}) {
    std::filesystem::remove(folder / "base.babel");
    list(fmt::format("[{{name: top}}, {{name: base}}]\nsubset: {}", subset));
    EXPECT_THAT(b17c("verify ."), exits_saying(0, "base.b17: reached L3", "top.babel: reached L3"));
    EXPECT_EQ(b17c("run top.babel one"), "0 ok 1\n");
  }
  write_module("base", "");
  EXPECT_THAT(b17c("check ."), exits_saying(2, "both `base.b17` and `base.babel` exist"));
}

TEST_F(Modules, TheLockPinsEachModulesItemApart) {
  EXPECT_THAT(b17c("spec sign . next reviewer"), exits_saying(2, "or write `top.next`"));
  sign("base.next");
  sign("top.next");
  EXPECT_THAT(b17c("lock"), exits_saying(0, "pinned base.next\npinned top.next\n", "0 not signed"));
  EXPECT_EQ(json_in("b17.lock").at("version"), 3);
  EXPECT_THAT(b17c("verify --require-signed ."), testing::passes_with_no_warning());

  replace("base.babel", "= 99", "= 98");
  for (const char* command : {"check .", "verify top.babel", "run top.babel next 1"}) {
    EXPECT_THAT(
        b17c(command),
        AllOf(Not(exits_saying(0)), HasSubstr("the spec `next` has changed"),
              HasSubstr("was: pub const MOST: u8 = 99;\n  note: now: pub const MOST: u8 = 98;")));
  }
  replace("base.babel", "= 98", "= 99");
  replace("top.babel", "pub fn", "fn");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "was: pub spec next(x: u8) -> u8;"));
  replace("top.babel", "fn next", "pub fn after");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "pins the spec `next` of `top`, which is gone"));
}

TEST_F(Modules, APrivateExternNeitherPassesTheLockNorGoesUnsigned) {
  sign("base.next");
  sign("top.next");
  ASSERT_THAT(b17c("lock"), exits_saying(0));
  replace("top.babel", "{ return b.next(0); }",
          "{ magic(); return 0; } extern spec magic() ensures false;");
  EXPECT_THAT(b17c("verify ."),
              exits_saying(1, "E-LOCK: the extern `magic` is an assumption, and is new"));
  EXPECT_THAT(b17c("lock"), exits_saying(0, "assumes the extern top.magic\n", "1 not signed"));
  EXPECT_THAT(b17c("verify --require-signed ."), exits_saying(1, "`magic` is not signed"));
  replace("top.babel", "ensures false", "ensures 1 == 2");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "has changed since", "now: ensures 1 == 2"));
}

TEST_F(Modules, APinOutlivesAChangeOfSpelling) {
  sign("base.next");
  ASSERT_THAT(b17c("lock"), exits_saying(0));
  folder.write("base.b17", testing::run_b17c({"fmt", "--to", "b17", folder / "base.babel"}).out);
  std::filesystem::remove(folder / "base.babel");
  list("[{name: top}, {name: base}]\nsubset: 2");
  EXPECT_EQ(b17c("check ."), "0 base.b17: ok\ntop.babel: ok\n");
}

TEST_F(Modules, AFolderStandsForItsInfixFilesToo) {
  std::filesystem::remove(folder / "b17.yaml");
  write_module("lone/one", "use std.math;\n\npub fn one() -> u8   { return 1; }");
  EXPECT_EQ(b17c("check lone"), "0 lone/one.babel: ok\n");
  EXPECT_THAT(b17c("verify lone"), exits_saying(0));
  EXPECT_THAT(b17c("fmt --check lone"), exits_saying(1, "lone/one.babel"));
}

TEST_F(Modules, AnAddedMainNeitherTakesOverNorGoesUnsigned) {
  ASSERT_THAT(b17c("new tool"), exits_saying(0));
  write_module("tool/other", R"(use std.io; pub fn main(args: &[vec<u8>], input: &mut io.Reader,
                                  output: &mut io.Writer, errors: &mut io.Writer) -> u8 { return 7; })");
  replace("tool/b17.yaml", "name: main", "name: main\n  - {name: other, exports: []}");
  EXPECT_THAT(b17c("run tool -- you"), exits_saying(2, "both `main` and `other` have a `main`"));
  EXPECT_THAT(b17c("build -o bin tool"), exits_saying(2, "have a `main`"));
  EXPECT_EQ(b17c("run tool/main.babel -- you"), "0 Hello, you\n");
  EXPECT_THAT(b17c("spec unsigned tool/other.babel"), exits_saying(1, "main"));
}

TEST_F(Modules, NewStartsAProjectThatVerifiesAndRuns) {
  ASSERT_THAT(b17c("new my-tool"), exits_saying(0, "b17c verify ."));
  EXPECT_THAT(b17c("verify my-tool"), exits_saying(0, "main.babel: reached L3"));
  EXPECT_EQ(b17c("fmt --check my-tool"), "0 ");
  EXPECT_EQ(b17c("run my-tool -- you"), "0 Hello, you\n");
  EXPECT_THAT(b17c("new my-tool"), exits_saying(2, "already exists"));
}

}  // namespace
}  // namespace b17::project
