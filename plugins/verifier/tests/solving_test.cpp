// Solvers that misbehave, the policies, and the cache.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <boost/algorithm/hex.hpp>
#include <filesystem>
#include <future>
#include <regex>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/stages/verifier.hpp"
#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kTwoLemmas = R"(
  (lemma one (params (x int)) (requires (> x 100)) (ensures (> x 77)) (body))
  (lemma two (params (x int)) (requires (> x 100)) (ensures (> x 78)) (body)))";

// An honest solver only gives up on its goal, because of the quantifiers.
constexpr std::string_view kWrongFirst = R"(
  (spec first (params (a (ref (slice i64)))) (returns (r i64))
    (requires (> (len a) 1) (sorted a)) (ensures (== r (idx a 0))) (effects))
  (def first (body (return (idx a 1)))))";

constexpr std::string_view kCacheDatabase = ".b17c/cache/proofs-1.sqlite";

std::string without_costs(const std::string& output) {
  return std::regex_replace(output, std::regex(", [0-9]+ from the cache.*"), "");
}

TEST(Faults, DeathAndGarbageAreErrorsAndAreNeverCached) {
  for (const auto& [fault, cause] :
       {std::pair("exit", "it exited with code 7"), std::pair("garbage", "its answer is garbage"),
        std::pair("throw", "planted exception")}) {
    Workspace space(kTwoLemmas);
    space.use_solvers({planted(fmt::format("fault: {}, only_on: 77", fault))});
    for (const int cached : {0, 1}) {
      const ProcessResult result = space.verify();
      EXPECT_EQ(result.exit_code, 3) << result.err;
      EXPECT_THAT(result.out, HasSubstr(fmt::format("goal: planted: {}", cause)));
      EXPECT_THAT(result.out, HasSubstr(fmt::format("2 goals, 1 proved, {} from the", cached)));
    }
  }
}

TEST(Faults, AHangOrAHogCostsItsGoalOnly) {
  for (const auto& [fault, cause] : {std::pair("hang, only_on: 77", "time limit of 1 s"),
                                     std::pair("hog, only_on: 77", "64 MiB")}) {
    Workspace space(kTwoLemmas);
    const bool hangs = fault[1] == 'a';
    space.use_solvers({planted(fmt::format("fault: {}", fault))},
                      hangs ? "timeout: 1" : "memory: 64");
    for (const int cached : {0, 1}) {
      const ProcessResult result = space.verify({"-j", "1"});
      EXPECT_EQ(result.exit_code, 1) << result.err;
      EXPECT_THAT(result.out, HasSubstr(cause));
      EXPECT_THAT(result.out, HasSubstr(fmt::format("2 goals, 1 proved, {} from the", cached)));
    }
  }
}

TEST(Faults, WhatASolverPrintsStaysOffStandardOutput) {
  Workspace space(kTwoLemmas);
  space.use_solvers({planted("fault: chatter")});
  EXPECT_EQ(space.verify().out, "m.b17: 2 goals, 2 proved, 0 from the cache, 2 units spent\n");
}

TEST(Policies, NoSolverNeverSucceeds) {
  Workspace space("");
  space.use_solvers({});
  EXPECT_EQ(space.verify().exit_code, 2);
  space.use_solvers({kZ3}, "solvers: [z4]");
  EXPECT_THAT(space.verify().err, HasSubstr("no solver is called `z4`; choose from: z3"));
}

TEST(Policies, AgreeExposesALiarByAModelAndSavesTheQuery) {
  Workspace space("(lemma wrong (params (x int)) (ensures (> x 0)) (body))");
  space.use_solvers({planted("fault: lie"), kZ3}, "policy: agree");
  const ProcessResult result = space.verify();
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("the POST goal is disputed"));
  const std::filesystem::directory_iterator saved(space / ".b17c/cache/disputed");
  EXPECT_THAT(read_file(saved->path()), HasSubstr("(check-sat)"));
}

TEST(Policies, AgreeExposesALiarByARun) {
  Workspace space(kWrongFirst);
  space.use_solvers({planted("fault: none"), kZ3}, "policy: agree");
  const ProcessResult result = space.verify();
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("planted proves it, but a run breaks it"));
}

TEST(Policies, AgreeExposesALiarWithNeitherModelNorRun) {
  Workspace space(kTwoLemmas);
  const std::string shy =
      std::regex_replace(planted("fault: give-up"), std::regex("as: p"), "as: shy_p");
  space.use_solvers({planted("fault: lie"), shy}, "policy: agree");
  EXPECT_THAT(space.verify().out, HasSubstr("also proves plain `false`"));
}

TEST(Policies, OneProofSufficesExceptUnderAll) {
  Workspace space(kTwoLemmas);
  for (const auto& [policy, exit] :
       {std::pair("first", 0), std::pair("agree", 0), std::pair("all", 1)}) {
    space.use_solvers({planted("fault: give-up"), kZ3}, fmt::format("policy: {}", policy));
    EXPECT_EQ(space.verify().exit_code, exit) << policy;
  }
  EXPECT_THAT(space.verify().out, HasSubstr("only z3 proved it"));
}

TEST(Ladder, AProofUnderSomeSeedsIsBrittle) {
  Workspace space(kTwoLemmas);
  space.use_solvers({planted("fault: odd-seeds, only_on: 77")});
  EXPECT_EQ(space.verify().exit_code, 0);
  const ProcessResult result = space.verify({"--seeds", "5"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("brittle: proved under 2 of 5 shuffled seeds"));
}

TEST(Ladder, ARefutedGoalClimbsNoFurther) {
  Workspace space("(lemma wrong (params (x int)) (ensures (> x 0)) (body))");
  space.use_solvers({planted("fault: give-up, log: rungs")});
  EXPECT_THAT(space.verify().out, HasSubstr("the POST goal is refuted"));
  EXPECT_THAT(read_file(space / "rungs"), Not(HasSubstr("1")));
}

TEST(Ladder, ARefutedItemSpendsNoMoreUnlessALevelOrAReportIsAskedFor) {
  Workspace space("(lemma half (params (x int)) (ensures (>= (* x x) 0) (> x 0)) (body))");
  space.use_solvers({planted("fault: high-only, log: rungs")});
  EXPECT_THAT(space.verify().out, HasSubstr("1 other goal of `half` was not pursued"));
  EXPECT_THAT(read_file(space / "rungs"), Not(HasSubstr("1")));
  for (const auto& [flag, value] : {std::pair("--level", "L0"), std::pair("--report", "r.json")}) {
    const ProcessResult result = space.verify({flag, value, "--no-cache"});
    EXPECT_THAT(result.out, HasSubstr("goal: (> x 0)"));
    EXPECT_THAT(result.out, HasSubstr("2 goals, 1 proved"));
  }
}

// True, so no run refutes them.
constexpr std::string_view kThreeClauses =
    "(lemma f (params (x int)) (requires (> x 9)) (ensures (> x 1) (> x 2) (> x 3)) (body))";

TEST(Ladder, EveryGoalOfAProvableItemGetsItsWholeBudget) {
  Workspace space(kThreeClauses);
  space.use_solvers({planted("fault: hungry")});
  EXPECT_THAT(space.verify().out, HasSubstr("3 goals, 3 proved"));
}

TEST(Ladder, AnUnprovableItemWastesOneWholeBudget) {
  Workspace space(kThreeClauses);
  space.use_solvers({planted("fault: bottomless, log: rungs")});
  EXPECT_THAT(space.verify().out, HasSubstr("3 goals, 0 proved"));
  constexpr int kTrials = 3;
  EXPECT_EQ(std::ranges::count(read_file(space / "rungs"), '1'), kTrials + 1);
}

TEST(Faults, ACrashWhileFindingTheClosureIsNotALowerLevel) {
  Workspace space(kThreeClauses);
  space.use_solvers({planted("fault: exit-on-retrial")});
  EXPECT_EQ(space.verify().exit_code, 1);
  const ProcessResult result = space.verify({"--level", "L0"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("goal: planted: it exited with code 7"));
}

TEST(Ladder, ASeriesKeepsABranchsFactsInThatBranch) {
  std::string branches;
  for (int n = 0; n < 40; ++n) {
    branches += fmt::format("(if (> x {0}) (assert (> x {0})) (assert (!= x (- {0} 1)))) ", 2 * n);
  }
  Workspace space(fmt::format("(lemma f (params (x int)) (body {}))", branches));
  std::vector<std::string> outputs;
  for (const char* options : {"series: true", "series: false"}) {
    space.use_solvers({kZ3}, options);
    // With a level, each goal is pursued.
    outputs.push_back(without_costs(space.verify({"--level", "L0"}).out));
  }
  EXPECT_THAT(outputs[0], HasSubstr("80 goals, 40 proved"));
  EXPECT_EQ(outputs[0], outputs[1]);
}

TEST(Cache, ACachedRunEqualsAColdOneAtAnyJobCount) {
  const Workspace space(std::string(kWrongFirst) + std::string(kTwoLemmas));
  const std::vector<std::string> files{
      "m.b17", testing::source_path("suite/accept/merge_sorted.b17"), "m.b17"};
  const auto verify = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), "verify");
    flags.insert(flags.end(), files.begin(), files.end());
    return space.run(flags).out;
  };
  const std::string cold = verify({"-j", "1"});
  EXPECT_EQ(verify({"-j", "5", "--cache", "other"}), cold);
  EXPECT_EQ(verify({"-j", "3", "--no-cache"}), cold);
  const std::string warm = verify({});
  EXPECT_EQ(without_costs(warm), without_costs(cold));
  EXPECT_THAT(warm, ::testing::EndsWith("from the cache, 0 units spent\n"));
}

TEST(Cache, EditingAGhostFnTwoCallsAwayProvesItsUsersAgain) {
  const auto items = [](std::string_view step) {
    return fmt::format(R"((ghost-fn far ((x int)) int (body (+ x {})))
      (ghost-fn near ((x int)) int (body (far x)))
      (lemma user (params (x int)) (ensures (> (near x) x)) (body))
      (lemma bystander (params (x int)) (ensures (>= (* x x) 0)) (body)))",
                       step);
  };
  const Workspace space(items("1"));
  EXPECT_EQ(space.verify().exit_code, 0);
  space.set_items(items("2"));
  EXPECT_THAT(space.verify().out, HasSubstr("2 goals, 2 proved, 1 from the cache"));
  space.set_items(items("0"));
  EXPECT_THAT(space.verify().out, HasSubstr("2 goals, 1 proved, 1 from the cache"));
}

TEST(Cache, AnotherSolverOptionMisses) {
  Workspace space(kTwoLemmas);
  space.use_solvers({planted("fault: none")});
  EXPECT_EQ(space.verify().exit_code, 0);
  space.use_solvers({planted("fault: give-up")});
  EXPECT_THAT(space.verify().out, HasSubstr("0 proved, 0 from the cache"));
}

TEST(Cache, AnotherBuildOfTheLoweringMissesAndIsReported) {
  const Workspace space(
      R"((spec f (params (x i64)) (returns (r i64)) (ensures (<= r x) (>= r x)) (effects))
    (def f (body (return x))))");
  const auto lowering_in = [](const json::array& stages) {
    const auto is_it = [](const json::value& stage) { return text_at(stage, "/name") == "lower"; };
    const auto* found = std::ranges::find_if(stages, is_it);
    return found == stages.end() ? std::string() : text_at(*found, "/digest");
  };
  const std::string build = lowering_in(space.report().at("b17c").at("stages").as_array());
  ASSERT_NE(build, "");
  space.verify();

  // A plugin is known by its build ID, so a copy with another ID is another build.
  std::string library = read_file(installed_plugin_folder() + "/lower.so");
  library.at(library.find(boost::algorithm::unhex(build))) ^= 1;
  space.write("lower.so", library);
  space.write("other.yaml", "extends: default\nstages: [{use: ./lower.so, as: lower}]");
  const auto verify = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"m.b17", "--pipeline", "./other.yaml"});
    return testing::run_b17c(std::move(flags), {}, space.path());
  };
  const ProcessResult result = verify({"verify"});
  EXPECT_THAT(result.out, HasSubstr("2 proved, 0 from the cache")) << result.err;
  verify({"verify", "--certificate", "c.json"});
  const json::value certificate = space.read_json("c.json");
  EXPECT_THAT(lowering_in(certificate.at_pointer("/defs/0/stages").as_array()),
              ::testing::AllOf(Not(""), Not(build)));
}

TEST(Cache, ACorruptFileIsAWarningAndIsReplaced) {
  const Workspace space(kTwoLemmas);
  space.write(kCacheDatabase, std::string(5000, 'x'));
  const ProcessResult result = space.verify();
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("corrupt"));
  EXPECT_THAT(space.verify().out, HasSubstr("2 from the cache"));
}

TEST(Cache, AFolderThatCantBeWrittenIsAWarning) {
  const Workspace space(kTwoLemmas);
  const ProcessResult result = space.verify({"--cache", "m.b17/cache"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("cannot be written"));
}

TEST(Cache, AProofUnderAnotherKeyIsNoProof) {
  Workspace space("(lemma l (params (x int)) (ensures (>= (* x x) 0) (> x 0)) (body))");
  space.use_solvers({kZ3});
  const std::vector<std::string> every_goal{"--level", "L0"};
  const std::string cold = without_costs(space.verify(every_goal).out);
  for (int row = 0; row < 3; ++row) {
    sqlite3* database = nullptr;
    ASSERT_EQ(sqlite3_open((space / kCacheDatabase).c_str(), &database), SQLITE_OK);
    const std::string damage = fmt::format(
        "UPDATE entries SET value = (SELECT value FROM entries LIMIT 1 OFFSET {})", row);
    EXPECT_EQ(sqlite3_exec(database, damage.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
    const ProcessResult result = space.verify(every_goal);
    EXPECT_EQ(without_costs(result.out), cold);
    EXPECT_THAT(result.err, HasSubstr("damaged entry"));
  }
}

TEST(Cache, ConcurrentRunsShareIt) {
  const Workspace space(kTwoLemmas);
  std::vector<std::future<ProcessResult>> runs(4);
  for (auto& run : runs) run = std::async(std::launch::async, [&] { return space.verify(); });
  for (auto& run : runs) EXPECT_EQ(run.get().err, "");
  EXPECT_THAT(space.verify().out, HasSubstr("2 from the cache"));
}

TEST(Cache, AKilledRunKeepsItsProgress) {
  Workspace space(kTwoLemmas);
  space.use_solvers({planted("fault: hang, only_on: 78")}, "timeout: 1000");
  {
    const Dialogue doomed(
        {.command = {host_path(), "verify", "m.b17", "--pipeline", "pipeline.yaml"},
         .folder = space.path()});
    const std::string database = space / kCacheDatabase;
    const auto is_saved = [&] {
      return std::filesystem::exists(database) && !std::filesystem::is_empty(database) &&
             !std::filesystem::exists(database + "-journal");
    };
    for (int waits = 0; waits < 3000 && !is_saved(); ++waits) usleep(10'000);
  }
  space.set_items(kTwoLemmas.substr(0, kTwoLemmas.find("(lemma two")));
  EXPECT_THAT(space.verify().out, HasSubstr("1 goals, 1 proved, 1 from the cache"));
}

TEST(Calls, ACancelledCallLeavesTheVerifierUsable) {
  Workspace space("");
  space.use_solvers({planted("fault: hang, only_on: 78")});
  Pipeline pipeline(space / "pipeline.yaml");
  const ModulePtr module = testing::load_items(kTwoLemmas);
  std::atomic<bool> cancel = false;
  VerifyRequest request{.solving = {.jobs = 2, .use_cache = false, .cancel = &cancel}};
  request.solving.progress = [&](std::size_t done, std::size_t total) {
    cancel = done == 1 && total == 2;
  };
  EXPECT_THROW(pipeline.get<Verifier>().verify(module, request), Cancelled);
  request = {.solving = {.use_cache = false}, .items = {{module->find("one")}}};
  EXPECT_TRUE(pipeline.get<Verifier>().verify(module, request).verified);
}

TEST(Calls, AskAnswersInOrderAndCaches) {
  const TemporaryFolder folder;
  std::vector<smt::Query> queries(2);
  queries[0].claim = queries[0].formulas.truth(false);
  queries[1].claim = queries[1].formulas.truth(true);
  for (const bool cached : {false, true}) {
    const auto replies = testing::default_pipeline().get<Verifier>().ask(
        {{&queries[0], "z3"}, {&queries[1], "z3"}}, {.cache_folder = folder.path()});
    EXPECT_EQ(replies.at(0).answer.status, smt::Status::Model);
    EXPECT_EQ(replies.at(1).answer.status, smt::Status::Proved);
    EXPECT_EQ(replies[1].cached, cached);
  }
}

}  // namespace
}  // namespace b17::verifier
