// Dependencies by path and by git. Every repository here is a folder that the test has made.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "b17/infix_project.hpp"
#include "dependencies/git.hpp"

namespace b17::project {
namespace {

namespace fs = std::filesystem;
using testing::exits_saying;
using ::testing::HasSubstr;
using ::testing::Not;

class Dependencies : public testing::InfixProject {
 protected:
  Dependencies() {
    folder.write("lib/b17.yaml", "modules: [{name: util}, {name: steps}]");
    write_module("lib/steps", "pub const STEP: u8 = 1;");
    write_module("lib/util", R"(use steps;
      pub fn next(x: u8) -> u8 requires x < 9 ensures result > x { return x + steps.STEP; })");
    write_module("app/util", R"(use lib.util as theirs;
      pub fn one() -> u8 ensures result > 0 { return theirs.next(0); })");
    depend_on("path: ../lib");
  }

  void depend_on(const std::string& source) const {
    folder.write("app/b17.yaml", fmt::format("version: 2\nmodules: [{{name: util}}]\n"
                                             "dependencies: [{{name: lib, {}}}]",
                                             source));
  }

  void git(std::vector<std::string> arguments, const std::string& repository = "lib") const {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=T", "-c", "user.email=t@t.invalid"});
    const ProcessResult result = run_process(
        {.command = std::move(arguments),
         .folder = folder / repository,
         .environment = {{"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"}}});
    ASSERT_EQ(result.exit_code, 0) << result.err;
  }

  void commit(const std::string& repository = "lib") const {
    git({"init", "--quiet"}, repository);
    git({"add", "."}, repository);
    git({"commit", "--quiet", "-m", "Change"}, repository);
  }
};

TEST_F(Dependencies, AFolderIsPinnedByItsContent) {
  EXPECT_THAT(b17c("check app"), exits_saying(1, "E-LOCK: the dependency `lib` is not pinned"));
  ASSERT_THAT(b17c("fetch app"), exits_saying(0, "pinned the dependency lib\n"));
  EXPECT_THAT(b17c("verify app"), exits_saying(0, "app/util.babel: reached L3"));
  EXPECT_EQ(b17c("run app util.one"), "0 ok 1\n");
  replace("lib/steps.babel", "\n", "\r\n");
  EXPECT_EQ(b17c("check app"), "0 app/util.babel: ok\n");

  replace("lib/steps.babel", "= 1", "= 2");
  for (const char* command : {"verify app", "verify app/util.babel", "fetch app"}) {
    EXPECT_THAT(b17c(command), exits_saying(1, "E-LOCK: the dependency `lib` has changed"));
  }
  EXPECT_THAT(b17c("run app util.one"), exits_saying(2, "E-LOCK"));
  EXPECT_THAT(b17c("fetch --update lib app"), exits_saying(0, "lib, which has changed"));
  EXPECT_EQ(b17c("run app util.one"), "0 ok 2\n");
}

TEST_F(Dependencies, TheirProofsAreNotTakenOnFaith) {
  replace("lib/steps.babel", "= 1", "= 0");
  replace("lib/b17.yaml", "modules", "level: L0\nmodules");
  ASSERT_THAT(b17c("lock app"), exits_saying(0, "pinned the dependency lib"));
  EXPECT_THAT(b17c("verify app"), exits_saying(1, "rests on `lib.util.next`", "reached L0"));
  replace("lib/steps.babel", "= 0", "= true");
  EXPECT_THAT(b17c("check app"), exits_saying(1, "lib/steps.babel:2:", "does not pass"));
}

TEST_F(Dependencies, OnlyFetchReachesForARepositoryAndItKeepsToThePin) {
  fs::create_symlink("util.babel", folder / "lib/link.babel");
  commit();
  depend_on("git: ../lib");
  for (const char* command : {"check app", "verify app", "lock app"}) {
    EXPECT_THAT(b17c(command), exits_saying(1, "E-LOCK", "run `b17c fetch`"));
  }
  EXPECT_FALSE(fs::exists(folder / "app/.b17c/packages"));
  ASSERT_THAT(b17c("fetch app"), exits_saying(0, "fetched lib from ../lib"));
  EXPECT_FALSE(fs::exists(fs::symlink_status(folder / "app/.b17c/packages/lib/link.babel")));

  replace("lib/steps.babel", "= 1", "= 2");
  commit();
  replace("app/.b17c/packages/lib/steps.babel", "= 1", "= 3");
  for (const char* command : {"check app", "lock app"}) {
    EXPECT_THAT(b17c(command), exits_saying(1, "has changed since it was pinned"));
  }
  ASSERT_THAT(b17c("fetch app"), exits_saying(0, "fetched lib"));
  EXPECT_EQ(b17c("run app util.one"), "0 ok 1\n");
  EXPECT_THAT(b17c("fetch app"), Not(HasSubstr("fetched")));

  git({"tag", "v2"});
  depend_on("git: ../lib, rev: v2");
  EXPECT_THAT(b17c("fetch app"), exits_saying(1, "pinned from another source"));
  ASSERT_THAT(b17c("fetch --update lib app"), exits_saying(0, "which has changed"));
  EXPECT_EQ(b17c("run app util.one"), "0 ok 2\n");

  fs::remove_all(folder / "app/.b17c");
  replace("app/b17.lock", R"("sha256": ")", R"("sha256": "0)");
  EXPECT_THAT(b17c("fetch app"), exits_saying(1, "does not hold the pinned files"));
  EXPECT_FALSE(fs::exists(folder / "app/.b17c/packages/lib"));
}

TEST_F(Dependencies, ADependencyMayHaveItsOwnWhichItsUserDoesNotSee) {
  folder.write("deep/b17.yaml", "modules: [{name: steps}]");
  write_module("deep/steps", "pub const STEP: u8 = 4;");
  folder.write("lib/b17.yaml",
               "modules: [{name: util}]\ndependencies: [{name: deep, path: ../deep}]");
  replace("lib/util.babel", "use steps", "use deep.steps");
  ASSERT_THAT(b17c("fetch app"), exits_saying(0, "2 dependencies"));
  EXPECT_EQ(b17c("run app util.one"), "0 ok 4\n");
  replace("deep/steps.babel", "= 4", "= 5");
  replace("lib/util.babel", "x < 9", "x < 8");
  EXPECT_THAT(b17c("fetch --update lib app"), exits_saying(1, "`deep` has changed"));
  EXPECT_THAT(b17c("fetch --update deep app"), exits_saying(0));
  replace("app/util.babel", "use lib", "use deep.steps; use lib");
  EXPECT_THAT(b17c("check app"), exits_saying(1, "there is no dependency `deep`"));

  commit();
  depend_on("git: ../lib");
  EXPECT_THAT(b17c("fetch --update lib app"), exits_saying(2, "its own dependencies must too"));
}

TEST_F(Dependencies, AMistakeInTheManifestIsNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"path: ../none", "there is no b17.yaml in"},
      {"path: .", "in a cycle"},
      {"path: ../lib, git: ../lib", "either a `path` or a `git` URL"},
      {"path: ../lib, rev: main", "only a dependency with a `git` URL"},
      {"path: ../lib}, {name: std, path: ../lib", "`std` is the standard library"},
      {"git: '--version'", "is not a git URL"},
      {"git: ../lib, rev: '--all'", "is not a branch"},
      {"git: ../none", "git could not fetch ../none"}};
  for (const auto& [source, words] : mistakes) {
    depend_on(source);
    EXPECT_THAT(b17c("fetch app"), exits_saying(2, words));
  }
  EXPECT_FALSE(fs::exists(folder / "app/b17.lock"));
}

// These are only classified, and never given to git.
TEST(GitUrl, IsNeverAnOptionOrACommand) {
  for (const char* url : {"https://host.invalid/a.git", "ssh://me@host.invalid:22/a",
                          "me@host.invalid:a.git", "file:///a", "../a b", "/a/b::c"}) {
    EXPECT_TRUE(is_git_url(url)) << url;
  }
  for (const char* url : {"", "--upload-pack=x", "ext::x", "fd::3", "other://a", "ssh://-x/a",
                          "ssh://me@-x/a", "me@-x:a", "host.invalid:-x", "a\nb"}) {
    EXPECT_FALSE(is_git_url(url)) << url;
  }
  for (const char* revision : {"", "-x", "+main", "a:b", "a b", "*"}) {
    EXPECT_FALSE(is_git_revision(revision)) << revision;
  }
}

}  // namespace
}  // namespace b17::project
