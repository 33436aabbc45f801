// Tasks that are whole projects, and tasks with a cost bound.
#include <gmock/gmock.h>

#include <set>
#include <string>
#include <string_view>

#include "fences.hpp"
#include "workspace.hpp"

namespace b17::gym {
namespace {

constexpr std::string_view kApi = R"(module api purpose "Two ways around a clock.";
pub spec next(hour: u8) -> u8 requires hour < 24;
pub spec previous(hour: u8) -> u8 requires hour < 24;
)";
constexpr std::string_view kLaws = R"(module laws purpose "What a clock does.";
use api;
pub lemma stays(hour: u8) requires hour < 24 ensures api.next(hour) < 24 {}
pub lemma moves(hour: u8) requires hour < 24 ensures api.next(hour) != hour {}
pub lemma wraps() ensures api.previous(0) == 23 {}
)";
const std::string kNext =
    "def next ensures result == (hour + 1) % 24 { return (hour + 1) % 24; }\n";
const std::string kPrevious =
    "def previous ensures result == (hour + 23) % 24 { return (hour + 23) % 24; }\n";

class Pool : public Workspace {
 public:
  Pool() {
    write("pool/clock/task/b17.yaml", "version: 2\nmodules: [{name: api}, {name: laws}]\n");
    write("pool/clock/task/api.babel", kApi);
    write("pool/clock/task/laws.babel", kLaws);
    write("pool/clock/solution/api.babel", kNext + kPrevious);
  }

  json::value score(const std::string& task, std::string reply) const {
    const ProcessResult result =
        gym({"reward", "--pool", "pool", task, "-", "--feedback"}, std::move(reply));
    return parse_json(result.out, result.err);
  }

  std::string summary(std::string reply, const std::string& task = "pool/clock") const {
    const json::value record = score(task, std::move(reply));
    const bool has_parts = record.as_object().contains("parts");
    return columns({record}, {"/stage", "/reward", has_parts ? "/parts" : "/triage"}).front();
  }

  std::string reference_for(const std::string& task) const {
    return text_at(records_in(gym({"tasks", "--pool", "pool", "--reference", task}).out).at(0),
                   "/reply");
  }
};

std::string api(std::string_view items) { return fenced(items, "babel api.babel"); }

TEST(Repositories, ArePosedAsAFenceForEachFile) {
  const json::value task =
      records_in(Pool().gym({"tasks", "--pool", "pool", "--prompt", "pool"}).out).at(0);
  EXPECT_EQ(columns({task}, {"/task", "/lang", "/laws"}).front(),
            R"(pool/clock b17-2 ["laws.stays","laws.moves","laws.wraps"])");
  EXPECT_EQ(text_at(task, "/text"), api(kApi) + "\n" + fenced(kLaws, "babel laws.babel"));
  EXPECT_THAT(text_at(task, "/prompt"), HasSubstr("a fence for each file"));
}

TEST(Repositories, EarnAPartForEachLawThatRestsOnNothingUnproved) {
  const Pool pool;
  EXPECT_EQ(pool.summary(pool.reference_for("pool/clock")), "verified 0.9 {}");
  EXPECT_EQ(pool.summary(api(kNext)), "no_def 0.4 [true,true,false]");
  EXPECT_EQ(pool.summary(api("fn idle() {}")), "no_def 0.05 [false,false,false]");
  EXPECT_EQ(pool.summary(api("def next ensures result == 0 { return 0; }" + kPrevious)),
            "proof_failed 0.4 [true,false,true]");
  // Every law follows from a false promise, and none of those counts.
  EXPECT_EQ(pool.summary(api("def next ensures false { return 0; }" + kPrevious)),
            "proof_failed 0.3 [false,false,true]");
  EXPECT_EQ(pool.summary(api(
                "pub spec evil() -> u8 ensures false; def next ensures false { return evil(); }")),
            "no_def 0.05 [false,false,false]");
}

TEST(Repositories, TakeFilesByNameOrByTheirModule) {
  const Pool pool;
  const std::string helper = fenced(
      R"(module turns purpose "A helper."; pub pure fn turn(h: u8) -> u8 requires h < 24 { (h + 1) % 24 })",
      "babel");
  const std::string uses_it =
      "use turns; def next ensures result == turns.turn(hour) { return turns.turn(hour); }";
  EXPECT_EQ(pool.summary(api("wrong") + helper + api(uses_it + kPrevious)), "verified 0.9 {}");
  EXPECT_EQ(pool.summary(fenced(std::string(kApi) + kNext + kPrevious, "babel")),
            "verified 0.9 {}");
  EXPECT_THAT(text_at(pool.score("pool/clock", fenced(kNext, "babel")), "/feedback"),
              HasSubstr("file's name"));
  EXPECT_THAT(text_at(pool.score("pool/clock", fenced(kNext, "babel api.txt")), "/feedback"),
              HasSubstr("is no file of the task"));
  const std::string weaker = "pub lemma wraps() ensures true {}";
  EXPECT_EQ(pool.summary(api(kNext + kPrevious) + fenced(weaker, "babel laws.babel")),
            "rejected 0.05 []");
}

TEST(Repositories, EnterThePoolAndCanBeRunAndAudited) {
  const Pool pool;
  EXPECT_EQ(text_at(records_in(pool.gym({"pool", "pool/clock"}).out).at(0), "/enters"), "true");
  pool.write("reply.md", pool.reference_for("pool/clock"));
  pool.write("run.yaml", fmt::format("agents: {{copy: {{cmd: [cat, '{}']}}}}\nsamples: 1\n",
                                     pool / "reply.md"));
  const std::string run(trim(pool.gym({"run", "--pool", "pool", "run.yaml", "pool"}).out));
  const ProcessResult audit = pool.gym({"audit", "--pool", "pool", run});
  EXPECT_EQ(audit.exit_code, 0) << audit.err;
  EXPECT_THAT(audit.out, HasSubstr("pool/clock copy sample 1 round 1: right"));
}

TEST(Pools, HoldTasksOfEverySubset) {
  const Pool pool;
  pool.write("pool/old/b17.yaml", "modules: [{name: test}]\n");
  pool.write("pool/old/test.b17", testing::module_text(R"(
      (spec one (params) (returns (r i64)) (ensures (== r 1)) (effects))
      (def one (body (return 1))))"));
  pool.write("pool/bytes.b17", testing::module_text(R"(
      (spec same (params (x u8)) (returns (r u8)) (ensures (== r x)) (effects))
      (def same (body (return x))))"));
  const json::array tasks = records_in(pool.gym({"tasks", "--pool", "pool", "pool"}).out);
  EXPECT_THAT(columns(tasks, {"/task", "/lang"}),
              ElementsAre("pool/bytes b17-2", "pool/clock b17-2", "pool/old b17-1"));
  EXPECT_THAT(text_at(tasks.at(2), "/text"), Not(HasSubstr("(def")));
  EXPECT_EQ(pool.summary(lisp("(def one (body (return 1)))"), "pool/old"), "verified 0.9 {}");
  EXPECT_EQ(pool.summary(pool.reference_for("pool/bytes"), "pool/bytes"), "verified 0.9 {}");
}

TEST(Tasks, IncludeTheTenWithABoundAndTheFourRepositories) {
  std::multiset<std::string> families;
  for (const json::value& task : records_in(Workspace().gym({"tasks"}).out)) {
    families.emplace(family_of(text_at(task, "/task")));
    EXPECT_THAT(text_at(task, "/text"), Not(HasSubstr("\ndef ")));
  }
  EXPECT_EQ(families.count("cost"), 10);
  EXPECT_EQ(families.count("repositories"), 4);
}

TEST(Rewards, AreWholeForTheSolutionsThatStateACost) {
  const Workspace folder;
  Strings asked{"tasks", "--reference", "cost/maximum_subarray"};
  if (wants_all_tasks()) asked.insert(asked.end(), {"cost", "repositories"});
  const json::array scores =
      records_in(folder.gym({"reward", "--stream", "-"}, folder.gym(asked).out).out);
  EXPECT_EQ(columns(scores, {"/stage", "/reward"}),
            Strings(wants_all_tasks() ? 14 : 1, "verified 1.0"));
}

TEST(Rewards, AreWholeOnlyWithinTheBound) {
  const Pool pool;
  const std::string task = "cost/binary_search";
  EXPECT_EQ(pool.summary(pool.reference_for(task), task), "verified 1.0 {}");
  const std::string scan = R"(def lower_bound {
    for i, x in s invariant forall k in 0..i :: s[k] < key { if x >= key { return i; } }
    return len(s);
  })";
  EXPECT_EQ(pool.summary(fenced(scan, "babel"), task),
            "proof_failed 0.44 [true,true,true,false,true]");
}

}  // namespace
}  // namespace b17::gym
