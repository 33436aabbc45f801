#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"
#include "findings.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// Its one goal is false, and its query has no quantifier.
constexpr std::string_view kFalseArithmetic = R"(
  (spec same (params (x i64)) (returns (r i64)) (ensures (> r 0)) (effects))
  (def same (body (return x))))";

// Its one goal is false, beside quantifiers that keep a solver from vouching for a model.
constexpr std::string_view kFalseBesideQuantifiers = R"(
  (spec second (params (xs (ref (slice i64)))) (returns (r i64))
    (requires (> (len xs) 0)) (effects))
  (def second (body (return (idx xs 1)))))";

class Crosscheck : public ::testing::Test {
 protected:
  // `default`, with more stages.
  void add_stages(const std::string& stages) {
    pipeline =
        folder.write("pipeline.yaml", fmt::format("extends: default\nstages: [{}]\n", stages));
  }
  static std::string yes_man(const std::string& name, int last_seed = 1000) {
    return fmt::format("{{use: '{}', as: {}, with: {{last_seed: {}}}}}",
                       testing::test_plugin_path("yes-man"), name, last_seed);
  }
  std::string script(const std::string& text) {
    return fmt::format(
        "{{use: smt-process, as: script, with: {{command: sh, arguments: ['{}'], "
        "version_arguments: []}}}}",
        folder.write("solver.sh", text));
  }
  std::string program(std::string_view items) {
    return folder.write("program.b17", testing::module_text(items));
  }
  ProcessResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"crosscheck", "solvers", "--pipeline", pipeline});
    return testing::run_b17c(arguments, {}, folder.path());
  }
  json::value written(std::string_view name) { return parse_json(read_file(folder / name), name); }

  TemporaryFolder folder;
  std::string pipeline = "cross";
  const std::string sound = testing::source_path("suite/accept/find.b17");
};

TEST_F(Crosscheck, FindsZ3AndCvc5InAgreement) {
  const ProcessResult result = run({sound, program(kFalseArithmetic), "--seeds", "1", "--json",
                                    "out.json", "--csv", "out.csv", "--html", "out.html"});
  if (result.err.find("libcvc5-dev") != std::string::npos) GTEST_SKIP() << result.err;
  ASSERT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("proved by both"), ContainsRegex("proved by none +1 ")));
  const json::value summary = written("out.json").at("summary");
  EXPECT_EQ(summary.at("all").as_int64() + 1, summary.at("goals").as_int64());
  EXPECT_THAT(read_file(folder / "out.csv"), HasSubstr("\"(> r 0)\",none,false,\"z3\",model,"));
  EXPECT_THAT(read_file(folder / "out.html"), AllOf(HasSubstr("<circle"), HasSubstr("<polyline")));
}

TEST_F(Crosscheck, DisputesAProofAgainstAModel) {
  add_stages(yes_man("liar"));
  const ProcessResult result = run({program(kFalseArithmetic)});
  EXPECT_EQ(result.exit_code, 3) << result.err;
  EXPECT_THAT(result.out, HasSubstr("DISPUTED  z3: model; liar: proved"));
}

TEST_F(Crosscheck, DisputesAProofAgainstARun) {
  // The liar comes first, where `verify` would take its word. Z3 is kept to matching.
  pipeline = folder.write(
      "pipeline.yaml",
      fmt::format("extends: default\nremove: [z3]\nstages: [{}, {{use: smt-z3, as: honest, with: "
                  "{{parameters: {{smt.mbqi: false, auto_config: false}}}}}}]\n",
                  yes_man("liar")));
  const ProcessResult result = run({program(kFalseBesideQuantifiers)});
  EXPECT_EQ(result.exit_code, 3) << result.err;
  EXPECT_THAT(result.out, HasSubstr("DISPUTED  liar: proved; honest: unknown; a run breaks it"));
}

TEST_F(Crosscheck, ExposesALiarEvenWhereAllGoalsHold) {
  add_stages(yes_man("liar"));
  const ProcessResult result = run({sound});
  EXPECT_EQ(result.exit_code, 3) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("liar is unsound"), Not(HasSubstr("z3 is unsound"))));
}

TEST_F(Crosscheck, TellsWeakFromBrittle) {
  add_stages(yes_man("weak", -1));
  const ProcessResult weak = run({sound, "--json", "out.json"});
  EXPECT_EQ(weak.exit_code, 0) << weak.out << weak.err;
  EXPECT_EQ(written("out.json").at_pointer("/summary/some"),
            written("out.json").at_pointer("/summary/goals"));

  add_stages(yes_man("fickle", 2));
  EXPECT_THAT(run({sound, "--seeds", "3"}).out,
              HasSubstr("fickle: brittle (proved under 2 of 3 shuffled seeds)"));
}

TEST_F(Crosscheck, DistrustsASolverThatBabblesOrDies) {
  for (const std::string conduct : {"echo certainly", "kill -SEGV $$"}) {
    add_stages(script(conduct));
    const ProcessResult result = run({program(kFalseArithmetic)});
    EXPECT_EQ(result.exit_code, 3) << conduct;
    EXPECT_THAT(result.out, HasSubstr("script: error ("));
    const std::vector<std::string> verify = {"verify", "--pipeline", pipeline, "--no-cache", sound};
    folder.write("pipeline.yaml", read_file(pipeline) + "remove: [z3]\n");
    EXPECT_EQ(testing::run_b17c(verify).exit_code, 3) << conduct;
  }
}

TEST_F(Crosscheck, ResumesAfterBeingKilled) {
  // It notes each query that it is given. At the eighth it kills the b17c that this test starts.
  add_stages(script(R"sh(
    echo >> asked
    if [ "$(wc -l < asked)" = 8 ] && [ -e victim ]; then sleep 2; kill -9 "$(cat victim)"; fi
    echo unknown)sh"));
  const auto asked = [&] { return read_file(folder / "asked").size(); };
  const ProcessResult killed =
      run_process({.command = {"sh", "-c", R"(echo $$ > victim; exec "$@")", "sh", host_path(),
                               "crosscheck", "solvers", "--pipeline", pipeline, "-j", "1", sound},
                   .folder = folder.path()});
  ASSERT_NE(killed.signal, 0);
  ASSERT_EQ(run({sound}).exit_code, 0);
  const std::size_t with_interruption = asked();
  ASSERT_EQ(run({sound}).exit_code, 0);
  EXPECT_EQ(asked(), with_interruption);
  ASSERT_EQ(run({sound, "--no-cache"}).exit_code, 0);
  // Only the query in hand, and the few not yet written, were asked twice.
  EXPECT_LT(with_interruption, asked() - with_interruption + 8);
}

TEST_F(Crosscheck, MergesShardsIntoTheSingleRun) {
  add_stages(yes_man("weak", -1));
  const std::vector<std::string> arguments = {sound, program(kFalseArithmetic), "--json", "-"};
  const ProcessResult single = run(arguments);
  ASSERT_EQ(single.exit_code, 0) << single.err;
  for (const std::string shard : {"1", "2"}) {
    std::vector<std::string> part = arguments;
    part.insert(part.end(), {"--shard", shard + "/2"});
    folder.write(shard + ".shard", run(part).out);
  }
  const ProcessResult merged =
      testing::run_b17c({"merge", "--pipeline", pipeline, "1.shard", "2.shard"}, {}, folder.path());
  EXPECT_EQ(merged.out, single.out) << merged.err;
}

TEST_F(Crosscheck, GoesOnPastABadFileAndSparesItsInputs) {
  pipeline = "default";
  const std::string broken = folder.write("broken.b17", "(module");
  const ProcessResult result = run({broken, sound});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("broken.b17:1:"), HasSubstr("1 file skipped")));
  EXPECT_THAT(result.err, HasSubstr("--pipeline cross"));

  EXPECT_EQ(run({"--json", broken, sound}).exit_code, 2);
  EXPECT_EQ(read_file(broken), "(module");
  EXPECT_EQ(run({"--json", "same", "--csv", "same", sound}).exit_code, 2);
}

TEST(Views, KeepNamesAndMessagesText) {
  const std::string markup = "</title><script>\"'&\033[2J";
  const Findings findings{
      .solvers = {{"@name" + markup, markup}, {"other", "1"}},
      .rows = {{.file = "=1+1" + markup,
                .node = " -2" + markup,
                .family = "POST",
                .goal = "a,\"b\"\n" + markup,
                .results = {{.outcome = Outcome::Error, .detail = "+cmd" + markup},
                            {.outcome = Outcome::Proved, .proof = true}}}},
      .unsound = {markup},
      .skipped = {markup}};
  EXPECT_THAT(page(findings), AllOf(Not(HasSubstr("<script")), Not(HasSubstr("http:")),
                                    HasSubstr("&#60;script&#62;&#34;&#39;&#38;")));
  EXPECT_THAT(table(findings), Not(HasSubstr("\033")));
  EXPECT_THAT(csv(findings),
              AllOf(HasSubstr("\n\"'=1+1"), HasSubstr(",\"' -2"), HasSubstr(",\"'@name"),
                    HasSubstr(",\"'+cmd"), HasSubstr(",\"a,\"\"b\"\"\n")));
}

}  // namespace
}  // namespace b17::crosscheck_solvers
