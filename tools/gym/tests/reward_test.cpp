// Tasks, rewards, the split and the pool.
#include <filesystem>

#include "b17/support/digest.hpp"
#include "fences.hpp"
#include "records.hpp"
#include "split.hpp"
#include "workspace.hpp"

namespace b17::gym {
namespace {

// True if r >= x, which no run can tell.
const std::string kUndecidable = "(forall ((k int)) (or (<= (+ k k) (+ r r)) (> k x)))";

std::string stream_of(const Strings& codes) {
  std::string lines;
  for (const std::string& code : codes) {
    lines += one_line_json(json::object{{"task", "b17/abs"}, {"reply", lisp(code)}}) + "\n";
  }
  return lines;
}

Strings rewards_of(const ProcessResult& result) {
  return columns(records_in(result.out), {"/stage", "/reward"});
}

TEST(Tasks, AreTheProgramsOfTheSuiteWithoutTheirSolutions) {
  const json::array tasks =
      records_in(Workspace().gym({"tasks", "--reference", "b17", "b17-1"}).out);
  EXPECT_EQ(tasks.size(), testing::programs_in("suite/accept").size() +
                              testing::programs_in("suite/b17-1/accept").size());
  for (const json::value& task : tasks) {
    const std::string text = text_at(task, "/text");
    const Checked posed = check_target(testing::default_pipeline(), {make_source("t.b17", text)});
    ASSERT_TRUE(posed.module) << text;
    EXPECT_EQ(first_spec(*posed.module)->spec_hash, "spec0:" + text_at(task, "/spec_sha256"));
    EXPECT_EQ(std::ranges::count(posed.module->own_items(), Kind::Spec, &Item::kind), 1);
    EXPECT_THAT(text, ::testing::AllOf(Not(HasSubstr("(def ")), Not(HasSubstr("(lemma "))));
  }
}

TEST(Tasks, ShowWhatTheSpecMentionsAndNothingElse) {
  const Workspace folder;
  folder.write("pool/t.b17", testing::module_text(R"(
      (ghost-fn inner ((x int)) int (body x)) (ghost-fn hint ((x int)) int (body (+ x 1)))
      (spec f (params (x i64)) (returns (r i64)) (ensures (== r (outer x))) (effects))
      (ghost-fn outer ((x int)) int (body (inner x)))
      (def f (body (assert (> (hint x) x)) (return x))))"));
  const std::string text = folder.gym({"tasks", "--pool", "pool", "--text", "pool/t"}).out;
  EXPECT_THAT(text, HasSubstr("(ghost-fn inner"));
  EXPECT_THAT(text, HasSubstr("(ghost-fn outer"));
  EXPECT_THAT(text, Not(HasSubstr("hint")));
  EXPECT_REFUSED(folder.gym({"tasks", "abs"}), "did you mean `b17/abs`?");
  EXPECT_REFUSED(folder.gym({"tasks", "pool/t"}), "--pool");
  EXPECT_REFUSED(folder.gym({"tasks", "b17/../b17/abs"}), "there is no task");
}

TEST(Fences, TheLastOfTheLanguageCounts) {
  const std::vector<std::pair<std::string, std::optional<std::string>>> cases{
      {"(def f)", std::nullopt},
      {"```python\nx\n```\n", std::nullopt},
      {"```lisp\n\n```", std::nullopt},
      {"use ```lisp a``` here\n", std::nullopt},
      {"```lisp\na\n```\n```\nb\n```\n```text\nc\n```\nprose", "b\n"},
      {"\uFEFF```Lisp\r\na\r\n```\r\n", "a\n"},
      {"1. so:\n   ~~~ lisp verifies\n   a\n   ~~~", "   a\n"},
      {"````lisp\na\n```\nb\n````\n", "a\n```\nb\n"},
      {"```lisp\na\n```\n```\n", "a\n"},
      {"```lisp\ncut short", "cut short\n"},
  };
  for (const auto& [reply, code] : cases) EXPECT_EQ(last_fence(reply, "lisp"), code) << reply;
  EXPECT_EQ(last_fence(fenced("a\n````\n", "lisp"), "lisp"), "a\n````\n");
}

TEST(Reward, EachTierHasItsValue) {
  const std::string helper = "(spec h (params (y i64)) (returns (z i64)) (effects))";
  const std::string lie = "(lemma lie (params) (ensures false) (body))";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no_code 0.0"},
      {"(def abs", "rejected 0.0"},
      {kRightAbs + ") (module more", "rejected 0.0"},
      {abs_def("(return y)"), "rejected 0.05"},
      {abs_def("(panic \"no\")"), "rejected 0.05"},
      {"(spec abs (params (x i64)) (returns (r i64)) (effects))" + ("\n" + abs_def("(return 0)")),
       "rejected 0.05"},
      {"(lemma idle (params) (body))", "no_def 0.05"},
      {helper + "\n" + kRightAbs, "no_def 0.05"},
      {abs_def("(return 0)"), "proof_failed 0.4"},
      {abs_def("(assert true) (assert (== x x)) (assert (< 1 2)) (return 0)"), "proof_failed 0.4"},
      {abs_def("(assert false) (return 0)"), "proof_failed 0.3"},
      {lie + "\n" + abs_def("(call lie) (return 0)"), "proof_failed 0.3"},
      {lie + "\n" + kRightAbs, "proof_failed 0.4"},
      {abs_def("(while true (decreases 0)) (return 0)"), "proof_failed 0.2"},
      {"(def abs (decreases 0) (body (let ((y i64)) (call abs x)) (return y)))",
       "proof_failed 0.2"},
      {helper + " (def h (body (return (/ 1 y)))) " +
           abs_def("(let ((z i64)) (call h x)) (return 0)"),
       "proof_failed 0.2"},
      {helper + " (def h (body (return (/ 1 y)))) " + abs_def("(return 0)"), "proof_failed 0.3"},
      {abs_def("(let-mut i i64 (if (< x 0) (neg x) x)) (let-mut r i64 0) (while (> i 0) "
               "(invariant (and (>= i 0) (and (>= r 0) (== (+ r i) (if (< x 0) (neg x) x))))) "
               "(decreases i) (set i (- i 1)) (set r (+ r 1))) (return r)"),
       "verified 0.8"},
      {kRightAbs, "verified 0.9"},
  };
  Strings codes;
  Strings expected;
  for (const auto& [code, outcome] : cases) {
    codes.push_back(code);
    expected.push_back(outcome);
  }
  const ProcessResult result = Workspace().gym({"reward", "--stream", "-"}, stream_of(codes));
  EXPECT_EQ(rewards_of(result), expected);
  EXPECT_EQ(result.exit_code, 0);
  const json::array records = records_in(result.out);
  EXPECT_EQ(text_at(records, "/8/parts"), "[true,false,true]");
  EXPECT_TRUE(records[records.size() - 2].at("triage").as_object().contains("limit"));
  EXPECT_EQ(text_at(records.back(), "/triage"), "{}");
  EXPECT_EQ(text_at(records.back(), "/reply_sha256"), sha256(lisp(kRightAbs)));
}

TEST(Reward, TheSuitesSolutionsReachTheTopTier) {
  const Workspace folder;
  std::string stream;
  for (const json::value& task :
       records_in(folder.gym({"tasks", "--reference", "b17", "b17-1"}).out)) {
    if (task.at("difficulty") == "easy" || wants_all_tasks()) stream += one_line_json(task) + "\n";
  }
  const json::array records = records_in(folder.gym({"reward", "--stream", "-"}, stream).out);
  EXPECT_EQ(records.size(), split(stream, '\n').size());
  for (const json::value& record : records) EXPECT_EQ(record.at("reward"), 0.9) << record;
}

TEST(Reward, AVerifiedProgramThatIsWrongGetsNothing) {
  Workspace folder;
  folder.plant();
  for (const char* body : {"(return x)", "(return (/ x 0))"}) {
    const ProcessResult result =
        folder.gym({"reward", "b17/abs", "-"}, lisp(asking("believe", body)));
    EXPECT_THAT(rewards_of(result), ElementsAre("verified 0.0"));
    EXPECT_THAT(result.out, HasSubstr("\"discrepancy\""));
    EXPECT_EQ(result.exit_code, 1);
  }
}

TEST(Reward, APoolTaskIsJudgedByItsSpecWhateverItsName) {
  Workspace folder;
  folder.plant();
  const auto task = [](std::string_view clause) {
    return testing::module_text(
        fmt::format("(spec abs (params (x i64)) (returns (r i64)) (ensures {}) (effects)) {}",
                    clause, abs_def("(return x)")));
  };
  folder.write("pool/abs.b17", task("(== r x)"));
  folder.write("pool/open.b17", task(kUndecidable));
  const Strings pool{"--pool", "pool"};
  EXPECT_EQ(folder.reward("pool/abs", abs_def("(return x)"), pool).at("reward"), 0.9);
  EXPECT_EQ(folder.reward("pool/abs", asking("believe"), pool).at("reward"), 0.0);
  const json::value open = folder.reward("pool/open", abs_def("(return x)"), pool);
  EXPECT_EQ(open.at("reward"), 0.8);
  EXPECT_EQ(text_at(open, "/triage/undecided"), "25");
}

TEST(Reward, AnInfixTaskIsPosedAndAnsweredInInfix) {
  const Workspace folder;
  folder.write("pool/less.babel", R"(module less purpose "One less.";
    fn secret(n: u8) -> u8 requires n > 0 ensures result == n - 1 { return n - 1; }
    pub fn less(n: &mut u8) requires n > 0 ensures n == old(n) - 1, 0 <= n < 255 { n = secret(n); })");
  const json::value task =
      records_in(folder.gym({"tasks", "--pool", "pool", "--reference", "pool/less"}).out).at(0);
  EXPECT_EQ(task.at("lang"), "b17-2");
  EXPECT_THAT(text_at(task, "/text"), HasSubstr("pub spec less(n: &mut u8)"));
  EXPECT_THAT(text_at(task, "/text"), Not(HasSubstr("secret")));
  const auto reward = [&](std::string reply) {
    const ProcessResult result =
        folder.gym({"reward", "--pool", "pool", "pool/less", "-"}, std::move(reply));
    return parse_json(result.out, result.err).at("reward");
  };
  EXPECT_EQ(reward(text_at(task, "/reply")), 0.9);
  EXPECT_EQ(reward("```babel\ndef less { n -= 1; }\n```"), 0.9);
  EXPECT_EQ(reward("```babel\ndef less { n = 0; }\n```"), 0.4);
  EXPECT_EQ(reward("```babel\npub fn less(n: &mut u8) {}\n```"), 0.05);
}

TEST(Reward, FeedbackIsWholeDiagnosticsWithinItsLimit) {
  std::string statements;
  for (int i = 0; i < 300; ++i) statements += fmt::format("(assert missing_{}) ", i);
  const std::string feedback =
      text_at(Workspace().reward("b17/abs", abs_def(statements + "(return 0)")), "/feedback");
  EXPECT_LE(feedback.size(), 6000);
  EXPECT_GT(feedback.size(), 5000);
  EXPECT_THAT(feedback, ::testing::EndsWith("more diagnostics not shown\n"));
}

TEST(Faults, ASolverThatDiesIsNoWrongAnswer) {
  Workspace folder;
  folder.plant("planted");
  const ProcessResult result =
      folder.gym({"reward", "--stream", "-"}, stream_of({kRightAbs, abs_def("(return 0)")}));
  EXPECT_THAT(rewards_of(result), ElementsAre("infra_error null", "infra_error null"));
  EXPECT_THAT(result.out, HasSubstr("exited with code 9"));
  EXPECT_EQ(result.exit_code, 3);
}

TEST(Faults, ACrashOrAHoardCostsOnlyItsOwnReply) {
  Workspace folder;
  folder.plant();
  const ProcessResult result = folder.gym(
      {"reward", "--stream", "-", "-j", "1", "--memory", "200"},
      stream_of({asking("hog"), kRightAbs, asking("crash"), asking("stumble"), kRightAbs}));
  EXPECT_THAT(rewards_of(result),
              ElementsAre("infra_error null", "verified 0.9", "infra_error null",
                          "proof_failed 0.4", "verified 0.9"));
  EXPECT_THAT(text_at(records_in(result.out), "/0/error"), HasSubstr("memory"));
  EXPECT_EQ(result.exit_code, 3);
}

TEST(Faults, AHangIsEndedAndTheStreamGoesOn) {
  Workspace folder;
  folder.plant();
  const ProcessResult result = folder.gym({"reward", "--stream", "-", "-j", "1", "--timeout", "3"},
                                          stream_of({asking("hang"), ""}));
  EXPECT_THAT(rewards_of(result), ElementsAre("infra_error null", "no_code 0.0"));
  EXPECT_THAT(result.out, HasSubstr("time limit"));
}

TEST(Stream, AnswersWhileItsInputIsOpenAndAnotherReplyHangs) {
  Workspace folder;
  folder.plant();
  Dialogue trainer(folder.request({"reward", "--stream", "-", "--unordered", "-j", "2"}));
  trainer.send(stream_of({asking("hang")}));
  for (const char* line : {"2", "3"}) {
    trainer.send(stream_of({kRightAbs}));
    EXPECT_THAT(columns(records_in(trainer.read_line().value()), {"/line", "/reward"}),
                ElementsAre(std::string(line) + " 0.9"));
  }
}

TEST(Stream, ABadLineGetsAnErrorAndStopsNothing) {
  const ProcessResult result = Workspace().gym(
      {"reward", "--stream", "-"},
      "\uFEFF{\"task\":\"b17/abs\",\"reply\":\"\",\"id\":[7],\"sample\":2}\r\n\r\nnonsense\n"
      "{\"task\":\"b17/abz\",\"reply\":\"\"}\n{\"task\":\"b17/abs\"}\n"
      "{\"task\":\"b17/abs\",\"response\":\"\"}");
  const json::array records = records_in(result.out);
  EXPECT_THAT(columns(records, {"/line", "/reward"}),
              ElementsAre("1 0.0", "3 null", "4 null", "5 null", "6 0.0"));
  EXPECT_THAT(columns({records[0]}, {"/id", "/sample"}), ElementsAre("[7] 2"));
  EXPECT_THAT(text_at(records, "/2/error"), HasSubstr("did you mean `b17/abs`?"));
  EXPECT_THAT(text_at(records, "/3/error"), HasSubstr("`reply` must be a string"));
  EXPECT_EQ(result.exit_code, 2);
}

TEST(Stream, BadJsonIsPlacedByItsColumn) {
  const ProcessResult result = Workspace().gym({"reward", "--stream", "-"}, "\n{\"tâsk\": oops}\n");
  EXPECT_THAT(text_at(records_in(result.out), "/0/error"),
              ::testing::StartsWith("line 2:10: not valid JSON"));
}

TEST(Rewards, APanicIsJudgedAsTheRefereeJudgesIt) {
  const Workspace folder;
  const auto panicking = [](std::string_view condition) {
    return fmt::format(R"((def f (body (if {} (panic "no") (return x)))))", condition);
  };
  const std::string spec =
      "(spec f (params (x i64)) (returns (r i64)) (ensures (== r x)) (effects panic)) ";
  folder.write("pool/never.b17", testing::module_text(spec + "(def f (body (return x)))"));
  folder.write("pool/negative.b17", testing::module_text(spec + panicking("(< x 0)")));
  const auto score = [&](const std::string& task, const std::string& code) {
    return columns({folder.reward(task, code, {"--pool", "pool"})}, {"/stage", "/reward"}).at(0);
  };
  EXPECT_EQ(score("pool/never", panicking("(== x 123456)")), "proof_failed 0.2");
  EXPECT_EQ(score("pool/never", R"((def f (body (assert false) (panic "no"))))"),
            "proof_failed 0.2");
  EXPECT_EQ(score("pool/never", panicking("(< x x)")), "verified 0.9");
  EXPECT_EQ(score("pool/negative", panicking("(or (< x 0) (== x 123456))")), "proof_failed 0.2");
  EXPECT_EQ(score("pool/negative", panicking("(< x 0)")), "verified 0.9");
}

TEST(Rewards, AnotherVersionOfDafnyIsRefused) {
  const Workspace folder;
  folder.write("p.yaml", "extends: default\nstages: [{use: gym, with: {dafny: ./dafny}}]");
  for (const char* script : {"echo Dafny 2.30.1", "[ \"$1\" = --version ] && echo 2.30.1"}) {
    std::filesystem::permissions(folder.write("dafny", fmt::format("#!/bin/sh\n{}\n", script)),
                                 std::filesystem::perms::owner_all);
    EXPECT_REFUSED(testing::run_b17c({"--pipeline", "p.yaml", "gym", "reward", "dafny/fib", "-"},
                                     "```dafny\nx\n```", folder.path()),
                   "is version 2.30.1");
  }
}

TEST(Stream, ALinePastTheLimitIsPassedOver) {
  const TemporaryFolder folder;
  LineReader reader(folder.write("lines", std::string(200'000, 'x') + "\nshort"), 100'000);
  EXPECT_TRUE(reader.next().value().too_long);
  const Line last = reader.next().value();
  EXPECT_EQ(std::tie(last.number, last.offset, last.text), std::make_tuple(2U, 200'001U, "short"));
  EXPECT_FALSE(reader.next());
}

TEST(Stream, ShardsMergeIntoASingleRun) {
  const Workspace folder;
  const std::string lines = stream_of({kRightAbs, "(def", abs_def("(return 0)")}) + "bad\n";
  folder.write("replies", lines);
  for (const std::string shard : {"1", "2"}) {
    const ProcessResult part =
        folder.gym({"reward", "--stream", "replies", "--shard", shard + "/2"});
    EXPECT_EQ(part.exit_code, 0) << part.err;
    folder.write(shard, part.out);
  }
  const ProcessResult whole = folder.gym({"reward", "--stream", "replies"});
  const ProcessResult merged = testing::run_b17c({"merge", "1", "2"}, {}, folder.path());
  EXPECT_EQ(merged.out, whole.out);
  EXPECT_EQ(merged.exit_code, whole.exit_code);
  folder.write("replies", "\n" + lines);
  EXPECT_REFUSED(testing::run_b17c({"merge", "1", "2"}, {}, folder.path()), "other inputs");
  EXPECT_REFUSED(folder.gym({"reward", "--stream", "-", "--shard", "1/2"}), "needs a file");
}

// The expected numbers are from Python's `hmac`.
TEST(Split, FollowsTheKeyedHash) {
  const Workspace folder;
  const json::object stored{{"secret_sha256", sha256(std::string(32, '\x11'))},
                            {"test", json::array{"b17/abs"}},
                            {"problems", json::object{{"pool/magnitude", "abs"}}}};
  const Split split(folder.write("split.json", one_line_json(stored)),
                    folder.write("secret", std::string(64, '1') + "\r\n"));
  Strings sliced;
  for (int i = 0; i < 30; ++i) {
    if (split.side(fmt::format("pool/p{}", i)) == "slice") sliced.push_back(std::to_string(i));
  }
  EXPECT_EQ(join(sliced, " "), "12 24");
  EXPECT_EQ(split.side("pool/magnitude"), "test");
  const Item spec{.spec_hash = "spec0:00"};
  EXPECT_EQ(split.seed("inputs", {.id = "pool/magnitude", .spec = &spec}), 6262587302179163309U);
}

TEST(Split, IsMadeOnceAndScoringNeedsItsSecret) {
  const Workspace folder;
  const std::string abs = read_file(testing::source_path("suite/accept/abs.b17"));
  folder.write("pool/twin.b17", abs);
  folder.write("repo/.git/HEAD", "");
  const auto init = [&](const std::string& secret) {
    return folder.gym(
        {"split", "--init", "--pool", "pool", "--split", "repo/split.json", "--secret", secret});
  };
  EXPECT_REFUSED(init("repo/keys/secret"), "inside the repository");
  for (const json::value& task : records_in(init("secret").out)) {
    EXPECT_EQ(task.at("side") == "test", task.at("task") != "b17-1/bfs") << task;
  }
  EXPECT_EQ(std::filesystem::status(folder / "secret").permissions(), std::filesystem::perms(0600));
  EXPECT_REFUSED(init("secret"), "exists");

  EXPECT_NE(folder.reward("b17/abs", "", {"--split", "repo/split.json", "--secret", "secret"})
                .at("inputs_sha256"),
            folder.reward("b17/abs", "").at("inputs_sha256"));
  folder.write("other", std::string(64, '1'));
  const auto score = [&](const std::string& path) {
    return folder.gym({"reward", "b17/abs", "-", "--split", path, "--secret", "other"});
  };
  EXPECT_REFUSED(score("repo/split.json"), "is not the secret");
  EXPECT_REFUSED(score(folder.write("new.json", "{\"version\": 2}")), "use a newer b17c");

  folder.write("old.json",
               fmt::format(R"({{"secret_sha256":"{}","test":["b17/abs"],"problems":{{}}}})",
                           sha256(std::string(32, '\x11'))));
  const ProcessResult leak =
      folder.gym({"split", "pool", "--pool", "pool", "--split", "old.json", "--secret", "other"});
  EXPECT_THAT(columns(records_in(leak.out), {"/side", "/leaks"}), ElementsAre("train b17/abs"));
  EXPECT_EQ(leak.exit_code, 1);
}

TEST(Pool, EachCheckRefusesItsOwnFault) {
  const Workspace folder;
  const auto add = [&](std::string_view name, std::string_view contract,
                       std::string_view body = "(if (< x 0) (return 0) (return x))") {
    folder.write(
        fmt::format("pool/{}.b17", name),
        testing::module_text(fmt::format(
            "(spec f (params (x i64)) (returns (r i64)) {}) (def f (body {}))", contract, body)));
  };
  const std::string exact = "(== r (if (< x 0) 0 x))";
  add("a_good", "(ensures " + exact + ") (effects)");
  add("b_broken", "(effects)", "(return y)");
  add("c_panics", "(ensures " + exact + ") (effects panic)");
  add("d_conjoined", "(ensures (and (>= r 0) " + exact + ")) (effects)");
  add("e_trivial", "(ensures (== r r) " + exact + ") (effects)");
  add("f_wrong", "(ensures (== r x)) (effects)");
  add("g_no_mutant", "(ensures (== r x)) (effects)", "(return x)");
  add("h_loose", "(ensures (>= r 0)) (effects)");
  add("i_undecided", "(ensures " + exact + " " + kUndecidable + ") (effects)");
  const ProcessResult result = folder.gym({"pool", "pool"});
  const json::array records = records_in(result.out);
  EXPECT_THAT(columns(records, {"/1/pass", "/2/pass", "/3/pass", "/4/pass", "/5/pass", "/enters"}),
              ElementsAre("true true true true true true", "false false false false false false",
                          "false true true true true false", "false true true true true false",
                          "true false true true true false", "true true false false false false",
                          "true true true false true false", "true true true false true false",
                          "true true true true false false"));
  EXPECT_EQ(result.exit_code, 1);

  folder.write("reviewed.json", text_at(records, "/7/4/differ"));
  const Strings again{"pool", "pool/h_loose.b17", "--reviewed", "reviewed.json"};
  EXPECT_EQ(folder.gym(again).exit_code, 0);
  add("h_loose", "(ensures (> r -1)) (effects)");
  EXPECT_EQ(folder.gym(again).exit_code, 1);
}

}  // namespace
}  // namespace b17::gym
