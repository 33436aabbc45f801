// Levels, reports and certificates of a module that rests on others.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kCaller = R"(
  (spec caller (params (n i64)) (returns) (effects))
  (def caller (body (if (== n 123456789) (block (let ((r i64)) (call callee n))) (block)) (return))))";

std::string callee(std::string_view ensures, std::string_view body) {
  return fmt::format(
      "(spec callee (params (x i64)) (returns (r i64)) (ensures {}) (effects))"
      " (def callee (body {})) ",
      ensures, body);
}

// `lib` holds these items and may stay at L0. `test` holds the workspace's, and uses it.
void add_library(const Workspace& space, std::string_view items) {
  space.write(
      "lib.b17",
      fmt::format(R"((module lib (header (purpose "") (invariants "") (failures "")) {}))", items));
  space.write("b17.yaml",
              "modules: [{name: lib, level: L0}, {name: test, file: m.b17, uses: [lib]}]");
}

TEST(UsedModules, BearOnTheLevelAsIfAllWereInOneFile) {
  for (const auto& [library, level] :
       {std::pair(callee("(== r x)", "(return x)"), "L3-S"),
        // Refuted, on inputs that no test of the caller passes on.
        std::pair(callee("(> r 0)", "(return x)"), "L0"),
        std::pair(callee("true", "(return (+ x 1))"), "L0"),
        std::pair(callee("true", "(call wrong x) (return x)") +
                      "(lemma wrong (params (x int)) (ensures (> x 0)) (body))",
                  "L0"),
        // True, and so only tested, but the loop forgets it.
        std::pair(callee("(== r 0)", R"((let-mut i i64 3) (let-mut z i64 0)
           (while (> i 0) (decreases i) (set i (- i 1)) (set z z)) (return z))"),
                  "L2-S"),
        std::pair(std::string("(spec callee (params (x i64)) (returns (r i64)) (effects))"),
                  "L2-S")}) {
    const json::object together = Workspace(library + std::string(kCaller)).report();
    const Workspace space(kCaller);
    add_library(space, library);
    const json::object apart = space.report();
    EXPECT_EQ(text_at(together, "/level"), level) << library;
    EXPECT_EQ(text_at(apart, "/level"), level) << library;
    for (const char* key : {"refuted", "tested", "untested", "uncounted", "may_abort", "failed"}) {
      EXPECT_EQ(apart.at(key).as_array().size(), together.at(key).as_array().size()) << key;
    }
  }
}

TEST(UsedModules, WhatIsNotReachedDoesNotCount) {
  const Workspace space(kCaller);
  add_library(space, callee("true", "(return x)") +
                         "(lemma wrong (params (x int)) (ensures (> x 0)) (body))");
  const json::object report = space.report();
  EXPECT_EQ(text_at(report, "/level"), "L3-S");
  EXPECT_EQ(text_at(report, "/uses/0/assessed"), "[\"callee\"]");
}

TEST(UsedModules, ACertificateChangesWithTheirCode) {
  const Workspace space(kCaller);
  const auto certified_digest = [&](std::string_view body) {
    add_library(space, callee("true", body));
    EXPECT_EQ(space.verify({"--certificate", "c.json"}).exit_code, 0);
    return text_at(space.read_json("c.json"), "/defs/0/program/uses/0/input_sha256");
  };
  EXPECT_NE(certified_digest("(return 1)"), certified_digest("(return 2)"));
}

// `m1` to `mN`, each calling the one before, on a base whose result is `base_result`.
void write_chain(const Workspace& space, int length, std::string_view base_result) {
  std::string manifest = "modules:\n";
  for (int at = 0; at <= length; ++at) {
    const std::string body = at == 0
                                 ? fmt::format("(return {})", base_result)
                                 : fmt::format("(let ((y i64)) (call f{} x)) (return y)", at - 1);
    space.write(fmt::format("m{}.b17", at),
                fmt::format(R"((module m{0} (header (purpose "") (invariants "") (failures ""))
      (spec f{0} (params (x i64)) (returns (r i64)) (ensures (== r x) (>= {0} 0)) (effects))
      (def f{0} (body {1}))))",
                            at, body));
    manifest += fmt::format("  - {{name: m{}, uses: [{}]}}\n", at,
                            at == 0 ? "" : fmt::format("m{}", at - 1));
  }
  space.write("b17.yaml", manifest);
}

TEST(UsedModules, AreProvedOnceInARunWithNoCache) {
  const auto questions_for = [](int length) {
    Workspace space("");
    space.use_solvers({planted("log: " + (space / "log")), "use: project"}, "solvers: [planted]");
    write_chain(space, length, "x");
    const ProcessResult result = space.run({"verify", ".", "--no-cache"});
    EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
    return std::ranges::count(read_file(space / "log"), '\n');
  };
  const auto of_one = questions_for(2) - questions_for(1);
  EXPECT_GT(of_one, 0);
  EXPECT_EQ(questions_for(9) - questions_for(8), of_one);
}

TEST(UsedModules, AnUnprovedItemCountsAgainstEveryUser) {
  const Workspace space("");
  write_chain(space, 3, "0");
  // Also where the member's turn comes before that of the module it uses.
  for (const auto& paths : {std::vector<std::string>{"."}, {"m3.b17", "m0.b17"}}) {
    std::vector<std::string> words{"verify", "--no-cache"};
    words.insert(words.end(), paths.begin(), paths.end());
    const ProcessResult result = space.run(words);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.out, HasSubstr("m3.b17:1:9: E-USES: this module rests on `f0`"));
    EXPECT_THAT(result.out, HasSubstr("m3.b17: reached L0"));
    EXPECT_THAT(result.out, HasSubstr("E-PROOF-POST"));
  }
}

TEST(UsedModules, ShardsOfAnotherSubsetDoNotMerge) {
  const Workspace space(kCaller);
  add_library(space, callee("true", "(return x)"));
  space.write("shard.json", space.verify({"--shard", "1/1"}).out);
  EXPECT_EQ(space.run({"merge", "shard.json"}).exit_code, 0);
  space.write("b17.yaml", "subset: 0\n" + read_file(space / "b17.yaml"));
  EXPECT_THAT(space.run({"merge", "shard.json"}).err, HasSubstr("in another subset"));
}

}  // namespace
}  // namespace b17::verifier
