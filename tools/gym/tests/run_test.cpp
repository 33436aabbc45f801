// Runs with scripted agents, what reads them afterwards, and the Dafny baseline.
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "dafny/assembly.hpp"
#include "dafny/checker.hpp"
#include "workspace.hpp"

namespace b17::gym {
namespace {

// The agent keeps each prompt, and prints the reply that the test left for that round. A script
// named `before-SAMPLE-ROUND` runs first, once.
constexpr std::string_view kAgent = R"sh(cd "$(dirname "$0")" || exit 1
round="$B17_GYM_SAMPLE-$B17_GYM_ITER"
cat > "prompt-$round"
echo "$round" >> calls
if [ -f "before-$round" ]; then mv "before-$round" "now-$round" && . "./now-$round"; fi
cat "reply-$B17_GYM_ITER"
)sh";

class Runs : public ::testing::Test, public Workspace {
 protected:
  Runs() {
    write("agent.sh", kAgent);
    configure();
    set_replies({"No idea.", lisp(abs_def("(return 0)")), lisp(kRightAbs)});
  }

  void configure(std::string_view settings = "samples: 1", std::string_view agent = "") const {
    write("run.yaml", fmt::format("agents:\n  mine: {{cmd: [sh, ./agent.sh], {}}}\n"
                                  "tasks: [b17/abs]\nparallel: 1\nretry_after: 0\n{}\n",
                                  agent, settings));
  }

  void set_replies(const Strings& replies) const {
    for (std::size_t i = 0; i < replies.size(); ++i)
      write(fmt::format("reply-{}", i + 1), replies[i]);
  }

  ProcessResult start(Strings tasks = {}) {
    tasks.insert(tasks.begin(), {"run", "run.yaml"});
    ProcessResult result = gym(std::move(tasks));
    run = trim(result.out);
    return result;
  }

  ProcessResult resume() const { return gym({"run", "run.yaml", "--resume", run}); }
  std::string file(std::string_view name) const {
    return read_file(*this / (run + "/").append(name));
  }
  json::array attempts() const { return records_in(file("attempts.jsonl")); }
  Strings rounds() const { return columns(attempts(), {"/sample", "/iter", "/stage", "/final"}); }
  Strings rewards() const {
    return columns(records_in(file("rewards.jsonl")), {"/sample", "/iter", "/reward"});
  }
  Strings summary(const Strings& pointers) const {
    return columns(parse_json(gym({"summary", "--json", run}).out, "it").as_array(), pointers);
  }

  std::string run;
};

TEST_F(Runs, RoundsGoOnWithFeedbackUntilAReplyVerifies) {
  configure("samples: 1", "env: {API_KEY: hush, MODE: fast}, version: [echo, v1]");
  ASSERT_EQ(start().exit_code, 0);
  EXPECT_THAT(run, ::testing::MatchesRegex("runs/[0-9]{8}T[0-9]{6}Z-mine"));
  EXPECT_THAT(rounds(),
              ElementsAre("1 1 no_code false", "1 2 proof_failed false", "1 3 verified true"));
  EXPECT_THAT(rewards(), ElementsAre("1 1 0.0", "1 2 0.4", "1 3 0.9"));
  EXPECT_THAT(read_file(*this / "prompt-1-1"), HasSubstr("(spec abs"));
  EXPECT_THAT(read_file(*this / "prompt-1-1"), Not(HasSubstr("(def abs")));
  EXPECT_THAT(read_file(*this / "prompt-1-3"), HasSubstr(abs_def("(return 0)")));
  EXPECT_THAT(read_file(*this / "prompt-1-3"), HasSubstr("E-PROOF-POST"));

  const auto expect_keys = [](const json::value& record, std::string_view keys) {
    for (const std::string& key : split(keys, ' '))
      EXPECT_TRUE(record.as_object().contains(key)) << key;
  };
  const json::value meta = parse_json(file("meta.json"), "meta.json");
  expect_keys(meta,
              "run_id started git_commit git_dirty samples max_iters tasks task_sha z3 "
              "harness_sha b17_prompt_sha b17c_sha b17_1_prompt_sha clis");
  expect_keys(attempts()[0],
              "attempt task lang difficulty cli sample iter prompt_sha stage final "
              "seconds model tokens_in tokens_out tool_items errors usage code "
              "feedback response");
  expect_keys(records_in(file("rewards.jsonl"))[0],
              "attempt iter cli sample stage final task reply_sha256 spec_sha256 b17c_commit "
              "inputs_sha256 reward parts");
  EXPECT_THAT(columns({meta}, {"/clis/mine/version", "/clis/mine/env/MODE"}),
              ElementsAre("v1 fast"));
  EXPECT_THAT(file("meta.json"), Not(HasSubstr("hush")));

  EXPECT_EQ(gym({"audit", run}).out, "b17/abs mine sample 1 round 3: right, 25 of 25\n");
  const ProcessResult again = gym({"reverify", "--all", run});
  EXPECT_THAT(again.out, HasSubstr("3 rounds, 3 as recorded"));
  EXPECT_EQ(again.exit_code, 0);
  EXPECT_EQ(gym({"summary", run}).out,
            "cli   family  attempts  solved  rate  first_round  mean_rounds  tasks  tasks_solved  "
            "mean_reward  open  faults\n"
            "mine  b17            1       1   1.0            0          3.0      1             1  "
            "        0.9     0       0\n");
}

TEST_F(Runs, AnAttemptEndsWithItsLastRound) {
  configure("samples: 2\nmax_iters: 1");
  ASSERT_EQ(start().exit_code, 0);
  EXPECT_THAT(rounds(), ElementsAre("1 1 no_code true", "2 1 no_code true"));
  EXPECT_THAT(summary({"/attempts", "/solved", "/rate"}), ElementsAre("2 0 0.0"));
}

TEST_F(Runs, AFaultyCallIsRetriedAndNeverScored) {
  configure("samples: 1\nmax_iters: 1\nretries: 1", "output: json, model: big");
  const auto envelope = [](std::string_view model, std::string_view more) {
    return fmt::format(R"({{"response": {}, "model": "{}"{}}})",
                       one_line_json(json::value(lisp(kRightAbs))), model, more);
  };
  write("before-1-1", "echo overloaded >&2; exit 5");
  set_replies({envelope("small", "")});
  EXPECT_EQ(start().exit_code, 3);
  write("before-1-1", "echo '{'; exit 0");
  set_replies({envelope("big", R"(, "stop": "safety")")});
  EXPECT_EQ(resume().exit_code, 3);
  EXPECT_THAT(columns(attempts(), {"/errors"}),
              ElementsAre(HasSubstr("code 5: overloaded"), HasSubstr("the model was"),
                          HasSubstr("not valid JSON"), HasSubstr("safety")));
  EXPECT_THAT(rounds(), ::testing::Each("1 1 infra_error false"));
  EXPECT_THAT(rewards(), ElementsAre());
  const Strings shown{"/attempts", "/rate", "/open", "/faults", "/tokens_in"};
  EXPECT_THAT(summary(shown), ElementsAre("0 null 1 4 0"));

  set_replies({envelope("big", R"(, "tokens_in": 12)")});
  EXPECT_EQ(resume().exit_code, 0);
  EXPECT_THAT(rewards(), ElementsAre("1 1 0.9"));
  EXPECT_THAT(summary(shown), ElementsAre("1 1.0 0 4 12"));
}

TEST_F(Runs, AHangingAgentOrACrashingCheckerIsAFault) {
  plant();
  configure("samples: 1\nretries: 0\ncall_timeout: 1");
  write("before-1-1", "sleep 1000");
  set_replies({lisp(asking("crash"))});
  EXPECT_EQ(start().exit_code, 3);
  configure("samples: 1\nretries: 0");
  std::filesystem::remove(*this / "before-1-1");
  EXPECT_EQ(resume().exit_code, 3);
  EXPECT_THAT(columns(attempts(), {"/stage", "/errors"}),
              ElementsAre(HasSubstr("infra_error [\"it passed its time limit"),
                          HasSubstr("infra_error [\"the checker gave no verdict")));
  EXPECT_THAT(rewards(), ElementsAre());
}

TEST_F(Runs, AKilledRunResumesWithNoRecordLostOrDoubled) {
  configure("samples: 2");
  ASSERT_EQ(::mkfifo((*this / "reached").c_str(), 0600), 0);
  write("before-2-2", "echo > reached; sleep 1000");
  {
    Dialogue killed(request({"run", "run.yaml"}));
    run = killed.read_line().value();
    std::ifstream(*this / "reached").get();
    EXPECT_REFUSED(resume(), "still running");
  }
  const std::string before = file("attempts.jsonl");
  const std::string prompt = read_file(*this / "prompt-2-2");
  EXPECT_EQ(records_in(before).size(), 4);
  ASSERT_EQ(resume().exit_code, 0);
  ASSERT_EQ(resume().exit_code, 0);
  EXPECT_THAT(file("attempts.jsonl"), ::testing::StartsWith(before));
  EXPECT_THAT(rewards(),
              ElementsAre("1 1 0.0", "1 2 0.4", "1 3 0.9", "2 1 0.0", "2 2 0.4", "2 3 0.9"));
  EXPECT_EQ(read_file(*this / "calls"), "1-1\n1-2\n1-3\n2-1\n2-2\n2-2\n2-3\n");
  EXPECT_EQ(read_file(*this / "prompt-2-2"), prompt);
}

TEST_F(Runs, AKillInTheMiddleOfAWriteIsMended) {
  ASSERT_EQ(start().exit_code, 0);
  const std::string whole = file("attempts.jsonl");
  const std::string all_rewards = file("rewards.jsonl");
  const Strings expected = rounds();
  const std::size_t second = whole.rfind('\n', whole.size() - 2);
  for (const std::size_t cut : {std::size_t{0}, second, second + 1, second + 9, whole.size()}) {
    write(run + "/attempts.jsonl", whole.substr(0, cut));
    write(run + "/rewards.jsonl", all_rewards.substr(0, all_rewards.find('\n') + 20));
    EXPECT_EQ(gym({"summary", run}).exit_code, 0);
    EXPECT_EQ(resume().exit_code, 0);
    EXPECT_EQ(rounds(), expected) << cut;
    EXPECT_EQ(file("rewards.jsonl"), all_rewards) << cut;
  }
  write(run + "/attempts.jsonl", whole + whole);
  EXPECT_REFUSED(resume(), "out of place");
  write(run + "/attempts.jsonl", "{\n" + whole);
  EXPECT_REFUSED(resume(), "line 1");
  EXPECT_EQ(file("attempts.jsonl"), "{\n" + whole);
}

TEST_F(Runs, ChangedOrBadSettingsAreRefused) {
  configure("samples: 1\nmax_iters: 1");
  ASSERT_EQ(start().exit_code, 0);
  configure("samples: 2\nmax_iters: 1");
  EXPECT_REFUSED(resume(), "`samples` was 1 and is now 2");
  configure("samples: 1\nmax_iters: 1", "env: {MODE: slow}");
  EXPECT_REFUSED(resume(), "`clis` was");
  configure("samples: 1\nmax_iters: 1");
  plant();
  EXPECT_REFUSED(resume(), "`b17c_sha` was");
  write(run + "/meta.json", "{\"version\": 2}");
  EXPECT_REFUSED(resume(), "use a newer b17c");
  EXPECT_REFUSED(gym({"summary", "."}), "not a run's folder");
  configure("sample: 1");
  EXPECT_REFUSED(start(), "samples");
  write("run.yaml", "agents: {mine: {cmd: [./absent]}}");
  EXPECT_REFUSED(start(), "run.yaml:1");
  write("run.yaml", "agents: {../up: {cmd: [sh]}}");
  EXPECT_REFUSED(start(), "an agent's name");
}

TEST_F(Runs, AuditAndReverifyCatchWhatAFaultyRefereeLetThrough) {
  const Workspace honest;
  plant();
  configure("samples: 3\nmax_iters: 1");
  const std::string recurse =
      "(def abs (decreases 0) (body (let please_believe i64 0) "
      "(let ((y i64)) (call abs x)) (return y)))";
  set_replies({lisp(asking("believe", "(return x)"))});
  write("before-2-1", fmt::format("echo '{}'; exit", lisp(asking("believe", "(return (/ x 0))"))));
  write("before-3-1", fmt::format("echo '{}'; exit", lisp(recurse)));
  ASSERT_EQ(start().exit_code, 0);
  const ProcessResult audit = honest.gym({"audit", *this / run});
  EXPECT_THAT(
      split(audit.out, '\n'),
      ElementsAre(HasSubstr("sample 1 round 1: wrong, "), HasSubstr("failed, 0 of 25 on input 1"),
                  HasSubstr("stuck, 0 of 25 on input 1: limit depth")));
  EXPECT_EQ(audit.exit_code, 1);
  const ProcessResult again = honest.gym({"reverify", *this / run});
  EXPECT_THAT(again.out, HasSubstr("sample 1 round 1: proof_failed, but the run says verified"));
  EXPECT_THAT(again.out, HasSubstr("0 as recorded, 3 otherwise"));
  EXPECT_EQ(again.exit_code, 1);
}

const std::string kFibFunction =
    "function Fib(n: nat): int { if n < 2 then n else Fib(n - 1) + Fib(n - 2) }\n";
const std::string kFibMethod = "method FibIter(n: nat) returns (r: int)\n  ensures r == Fib(n)\n";

TEST_F(Runs, DafnyJudgesItsOwnTasks) {
  const std::string right = read_file(testing::source_path("bench/baselines/fib.dfy"));
  Strings replies;
  for (const std::string& code :
       {kFibMethod + "{ assume false; }", kFibMethod + "{ r := ; }",
        kFibMethod + "{ L(); }\nlemma L() ensures false",
        kFibMethod + "{ while true invariant true }", kFibMethod + "{ r := 0; }", right}) {
    replies.push_back("```dafny\n" + code + "\n```\n");
  }
  set_replies(replies);
  const ProcessResult result = start({"dafny/fib"});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(columns(attempts(), {"/stage"}),
              ElementsAre("banned", "rejected", "axiom", "axiom", "proof_failed", "verified"));
  EXPECT_THAT(read_file(*this / "prompt-1-1"), HasSubstr(kFibFunction + kFibMethod + "```"));
  EXPECT_THAT(read_file(*this / "prompt-1-6"), HasSubstr("postcondition might not hold"));
  EXPECT_THAT(rewards(), ElementsAre());
}

TEST(Dafny, EachWayRoundTheContractIsRefused) {
  const auto stage_of = [](const std::string& code) {
    return dafny::assemble(kFibFunction + kFibMethod, code).stage;
  };
  for (const std::string& code : Strings{
           kFibMethod + "{ assume false; }",
           kFibMethod + "{ r := 1assume false; }",
           kFibMethod + "{ /* /* */ */ assume false; }",
           kFibMethod + "{ var s := \"/*\"; assume false; s := \"*/\"; }",
           kFibMethod + "{ while true free invariant false { } }",
           kFibMethod + "{ L(); } lemma {:axiom} L() ensures false",
           kFibMethod + "{ L(); } lemma { /**/ : verify false} L() ensures false { }",
           kFibMethod + "{ M(); } method M() decreases * { }",
           kFibMethod + "{\n#if X\n#endif\n}",
           kFibMethod + "requires false { }",
           kFibMethod + "|| true { }",
           kFibMethod + "{:trigger} requires false { }",
           "ghost " + kFibMethod + "{ r := Fib(n); }",
           "module M { " + kFibMethod + "{ } }",
           "include \"other.dfy\" " + kFibMethod + "{ }",
           "method FibIter(n: nat) returns (r: int) { }",
           "/* " + kFibMethod + "{ } */ method FibIter(n: nat) returns (r: int) { }",
           "function Fib(n: nat): int { 0 }\n" + kFibMethod + "{ r := 0; }",
           "function method Fib(n: nat): int { 0 }\n" + kFibMethod + "{ r := 0; }",
       }) {
    EXPECT_EQ(stage_of(code), "banned") << code;
  }
  EXPECT_EQ(stage_of(kFibMethod), "axiom");
  EXPECT_EQ(stage_of("method Other() { }"), "no_def");
  EXPECT_EQ(stage_of(kFibMethod + "{ {"), "rejected");
  EXPECT_EQ(dafny::assemble(kFibFunction + kFibMethod,
                            "lemma {:induction false} L(assumed': int) { } // assume\r\n"
                            "method FibIter(n:nat) returns(r:int) ensures r==Fib(n) { r := 0x1F; }")
                .program,
            kFibFunction + kFibMethod +
                "{ r := 0x1F; }\nlemma {:induction false} L(assumed': int) { }\n");
}

// The lines are as Dafny 2.3 prints them.
TEST(Dafny, OnlyAWholeProofIsVerified) {
  const auto stage_of = [](int exit_code, const std::string& lines, std::string_view counts) {
    const std::string summary = fmt::format("\nDafny program verifier finished with {}\n", counts);
    return dafny::read_verdict(
               {.exit_code = exit_code, .out = lines + (counts.empty() ? "" : summary)})
        .stage;
  };
  const std::string fine = "1 verified, 0 errors";
  EXPECT_EQ(stage_of(0, "Prover error: line 18 column 28: unknown parameter 'x'\n", fine),
            "verified");
  EXPECT_EQ(stage_of(0, "task.dfy(1,6): Verification out of resource (Impl$$Z)\n", fine),
            "out_of_resource");
  EXPECT_EQ(stage_of(0, "task.dfy(1,61): Warning: note, this loop has no body\n", fine), "axiom");
  EXPECT_EQ(stage_of(0, "", "0 verified, 0 errors"), "dafny_exit_0");
  EXPECT_EQ(stage_of(3, "", fine), "dafny_exit_3");
  EXPECT_EQ(stage_of(0, "Prover error: Invalid PING response from the prover\n", fine),
            "infra_error");
  EXPECT_EQ(stage_of(1, "", ""), "infra_error");
  EXPECT_EQ(dafny::read_verdict({.signal = 9}).stage, "infra_error");
  EXPECT_EQ(dafny::read_verdict({.signal = 9, .timed_out = true}).stage, "timeout");
}

TEST(Dafny, EachBaselineSolvesItsTask) {
  const Workspace folder;
  const std::string stream = folder.gym({"tasks", "--reference", "dafny"}).out;
  const json::array tasks = records_in(stream);
  EXPECT_EQ(tasks.size(), testing::programs_in("suite/accept").size());
  for (const json::value& task : tasks) {
    const std::string path = "bench/baselines" + text_at(task, "/task").substr(5) + ".dfy";
    const std::string solved = read_file(testing::source_path(path));
    const Score score = dafny::assemble(text_at(task, "/text"), solved);
    EXPECT_EQ(trim(score.program.value_or(score.feedback)), trim(solved));
    EXPECT_THAT(text_at(task, "/text"), Not(HasSubstr(":=")));
  }
  if (!wants_all_tasks()) return;
  EXPECT_EQ(columns(records_in(folder.gym({"reward", "--stream", "-"}, stream).out), {"/stage"}),
            Strings(tasks.size(), "verified"));
}

}  // namespace
}  // namespace b17::gym
