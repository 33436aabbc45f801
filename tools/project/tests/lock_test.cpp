// What the lockfile pins beside hashes, and how far an old one does.
#include <string>

#include "b17/signed_project.hpp"
#include "b17/support/digest.hpp"

namespace b17::project {
namespace {

using testing::exits_saying;
using testing::passes_with_no_warning;

using OldLock = testing::SignedProject;

class Lock : public testing::SignedProject {
 protected:
  Lock() {
    sign("check_pin");
    lock();
  }

  void lock() const { EXPECT_THAT(b17c("lock"), passes_with_no_warning()); }
  void list(std::string_view limits) const {
    folder.write("b17.yaml", fmt::format("modules: [{{name: pin}}, {{name: limits, {}}}]", limits));
  }
};

TEST_F(Lock, PinsNamesAndShowsTheChange) {
  EXPECT_THAT(b17c("check ."), passes_with_no_warning());
  exchange("pin.b17", "granted", "denied");
  const char* change = "now: (data verdict () (denied) (granted))";
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK: the spec `check_pin` has changed",
                                            "was: (data verdict () (granted) (denied))", change));
  sign("check_pin");
  EXPECT_THAT(b17c("lock"), exits_saying(0, "pinned check_pin, which has changed", change));
  exchange("limits.b17", "fewest", "utmost");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "`fewest` has changed", "was: (ensures (== r 1))"));
}

TEST_F(Lock, PinsLemmas) {
  add_items("limits.b17", "(lemma grows (params (x int)) (ensures (< x (+ x 1))) (body))");
  sign("grows");
  EXPECT_THAT(b17c("lock"), exits_saying(0, "pinned grows", "3 specs and 1 lemma pinned"));
  replace("limits.b17", "(< x", "(<= x");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK: the lemma `grows` has changed"));
  replace("limits.b17", "grows", "other");
  EXPECT_THAT(b17c("check ."),
              exits_saying(1, "pins the lemma `grows` of `limits`, which is gone"));
}

TEST_F(Lock, PinsLevels) {
  replace("limits.b17", "(return 3)", "(return 4)");
  const auto lowered = exits_saying(1, "E-LOCK: b17.lock pins the level of `limits` at L3-S");
  list("level: L0");
  EXPECT_THAT(b17c("verify ."), lowered);
  folder.write("b17.yaml", "level: L0\nmodules: [{name: pin}, {name: limits}]");
  EXPECT_THAT(b17c("verify limits.b17"), lowered);
  list("level: L0");
  EXPECT_THAT(b17c("lock"), exits_saying(0, "pinned the level of limits at L0, from L3-S"));
  EXPECT_THAT(b17c("verify ."), passes_with_no_warning());
  list("level: L1");
  EXPECT_THAT(b17c("check ."), passes_with_no_warning());
}

TEST_F(Lock, APinKeepsItsLevelInAnotherModule) {
  replace("limits.b17", "(module limits", "(module lax");
  folder.write("b17.yaml", "modules: [{name: pin}, {name: lax, file: limits.b17, level: L3}]");
  EXPECT_THAT(b17c("check ."), passes_with_no_warning());
  replace("b17.yaml", "L3", "L0");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK: `utmost` was locked at level L3-S"));
}

TEST_F(Lock, PinsExports) {
  add_items("limits.b17", "(spec helper (params) (returns (r i64)) (effects))");
  lock();
  list("exports: [fewest, utmost]");
  EXPECT_THAT(b17c("check ."), passes_with_no_warning());
  list("exports: [fewest]");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK: `utmost` was exported when it was locked"));
  list("exports: [fewest, helper]");
  EXPECT_THAT(b17c("lock"), exits_saying(0, "limits no longer exports utmost", "1 not signed"));
  list("exports: [fewest]");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "`helper` was exported"));
  replace("limits.b17", "helper", "other");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "the export `helper` of `limits`, which is gone"));
}

TEST_F(Lock, EveryCommandOnAMemberSeesWhatItRestsOn) {
  folder.write("app.b17", testing::module_text(R"(
    (spec main (params) (returns (r i64)) (effects))
    (def main (body (let ((n i64)) (call utmost)) (return n))))"));
  folder.write("b17.yaml", R"(modules:
    [{name: limits}, {name: pin, uses: [limits]}, {name: test, file: app.b17, uses: [pin]}])");
  EXPECT_EQ(b17c("run app.b17 main"), "0 ok 3\n");
  replace("limits.b17", "(== r 3)", "(>= r 0)");
  for (const char* command : {"check app.b17", "verify app.b17", "hash app.b17", "emit app.b17",
                              "run app.b17 main", "build -o bin app.b17", "agent check app.b17"}) {
    EXPECT_THAT(b17c(command), ::testing::AllOf(::testing::Not(::testing::StartsWith("0 ")),
                                                ::testing::HasSubstr("E-LOCK"),
                                                ::testing::HasSubstr("now: (ensures (>= r 0))")))
        << command;
  }
  EXPECT_THAT(b17c("check ."), exits_saying(1, "app.b17:1:9: E-LOCK: this module uses `limits`"));
  EXPECT_THAT(b17c("spec english app.b17 main"), passes_with_no_warning());
  replace("b17.yaml", ", uses: [limits]", "");
  EXPECT_THAT(b17c("check pin.b17"), passes_with_no_warning());
}

TEST_F(Lock, AModuleThatIsTakenOutOfTheManifestIsStillPinned) {
  folder.write("b17.yaml", "modules: [{name: pin}]");
  EXPECT_THAT(b17c("check limits.b17"), exits_saying(1, "E-LOCK", "b17.yaml does not list"));
}

TEST_F(Lock, CannotBeDowngradedToHideAChangeOfNames) {
  exchange("pin.b17", "granted", "denied");
  replace("b17.lock", "\"version\": 2", "\"version\": 1");
  EXPECT_THAT(b17c("check ."), exits_saying(2, "says that it is of version 1"));
  folder.write("b17.lock",
               read_file(testing::source_path("suite/released/signed-project/b17.lock")));
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK", "now: (data verdict () (denied)"));
}

TEST_F(Lock, DamageToWhatItPinsIsNamed) {
  const std::string locked = read_file(folder / "b17.lock");
  for (const std::string key : {"modules", "level", "exports", "kind", "names", "contract"}) {
    folder.write("b17.lock", locked);
    replace("b17.lock", '"' + key + '"', "\"other\"");
    EXPECT_THAT(b17c("check ."), exits_saying(2, '`' + key + '`', "restore it"));
  }
  folder.write("b17.lock", locked);
  replace("b17.lock", R"("name": "limits")", R"("name": "other")");
  EXPECT_THAT(b17c("check ."), exits_saying(2, "whose module is not under `modules`"));
}

TEST_F(OldLock, StillCountsAndKeepsItsDigest) {
  EXPECT_THAT(b17c("verify limits.b17 --report r.json"), passes_with_no_warning());
  EXPECT_EQ(json_in("r.json").at("lockfile_sha256").as_string(),
            sha256_of_file(folder / "b17.lock"));
  replace("limits.b17", "(== r 3)", "(>= r 0)");
  EXPECT_THAT(b17c("check ."), exits_saying(1, "E-LOCK", "now: (ensures (>= r 0))"));
}

TEST_F(OldLock, WarnsOfNamesAndLevelsUntilItIsRenewed) {
  EXPECT_THAT(b17c("check ."), exits_saying(0, "W-OLD-LOCK", "`check_pin`", "run `b17c lock`"));
  replace("b17.yaml", "name: limits", "{name: limits, level: L0}");
  EXPECT_THAT(b17c("check limits.b17"), exits_saying(0, "W-OLD-LOCK", "low level, L0"));
  EXPECT_THAT(b17c("lock"), exits_saying(0, "W-OLD-SIGNATURE", "3 specs pinned"));
  EXPECT_THAT(b17c("check ."), passes_with_no_warning());
}

TEST_F(OldLock, WarnsWhoeverRunsOrEmitsTheProgram) {
  for (const char* command : {"run . fewest", "emit .", "emit pin.b17"}) {
    EXPECT_THAT(b17c(command), exits_saying(0, "W-OLD-LOCK")) << command;
  }
}

TEST_F(OldLock, KeepsItsPinsExported) {
  replace("b17.yaml", "name: limits", "{name: limits, exports: [fewest]}");
  EXPECT_THAT(b17c("check limits.b17"), exits_saying(1, "E-LOCK: `utmost` was exported"));
}

}  // namespace
}  // namespace b17::project
