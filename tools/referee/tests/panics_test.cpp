#include <gmock/gmock.h>

#include <string>

#include "desk.hpp"

namespace b17::referee {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kSizeSpec = R"((spec size (params (s (vec i64)) (k i64)) (returns (r i64))
  (requires (> k -1000000)) (ensures (== r (len s))) (effects panic)))";

std::string size_def(std::string_view panics_if) {
  return fmt::format(R"((def size (body (if {} (panic "no") (return (len s))))))", panics_if);
}

// A def whose helper has the panic.
std::string size_by_helper(std::string_view precondition) {
  return fmt::format(R"((spec guard (params (k i64)) (returns) (requires {}) (effects panic))
    (def guard (body (if (== k -7654321) (panic "no") (return))))
    (def size (body (call guard k) (return (len s)))))",
                     precondition);
}

TEST(Panics, MustBeUnreachableWhereTheReferenceHasNone) {
  const Desk desk(kSizeSpec + " (def size (body (return (len s))))");
  const Graded graded = desk.grade(size_def("(> (len s) 5000)"));
  EXPECT_EQ(
      graded.summary(),
      "1 panics: `size` has a panic that is not proved unreachable, and the reference has none");
  EXPECT_THAT(graded.at("/diagnostics/0/rendered"),
              StartsWith("submission/task.b17:1:38: E-PANIC"));
  EXPECT_EQ(graded.at("/specs/0/status"), "panics");
  EXPECT_THAT(desk.grade(size_def("(== k -7654321)")).summary(), StartsWith("0 solved"));
}

TEST(Panics, AHelperIsNoHidingPlace) {
  const Desk desk(kSizeSpec + " (def size (body (return (len s))))");
  EXPECT_THAT(desk.grade(size_by_helper("true")).summary(), StartsWith("1 panics"));
  EXPECT_THAT(desk.grade(size_by_helper("(> k -1000000)")).summary(), StartsWith("0 solved"));
}

TEST(Panics, NorIsAnotherModuleOrAShard) {
  const Desk desk;
  desk.write("task/b17.yaml", "modules: [{name: top, uses: [base]}, {name: base}]");
  desk.write("task/base.b17", named_module("base", ""));
  desk.write("task/top.b17",
             named_module("top", kSizeSpec + " (def size (body (return (len s))))"));
  const std::string items = size_by_helper("true");
  desk.write("work/base.b17", items.substr(0, items.find("(def size")));
  desk.write("work/top.b17", items.substr(items.find("(def size")));
  desk.write("1.json", desk.run({"grade", "--shard", "1/1", "task", "work"}).out);
  const Graded merged = desk.run({"merge", "1.json"});
  EXPECT_THAT(merged.summary(), StartsWith("1 panics"));
  EXPECT_EQ(merged.at("/diagnostics/0/file"), "submission/base.b17");
}

TEST(Panics, AreSoughtAroundTheSubmissionsConstantsWhereTheReferenceHasOne) {
  const Desk desk(kSizeSpec + " " + size_def("(< k 0)"));
  for (const char* rarely :
       {"(> (len s) 5000)", "(== k (* 1234 567))", "(and (== k 4321) (== (len s) 777))"}) {
    EXPECT_THAT(desk.grade(size_def(fmt::format("(or (< k 0) {})", rarely))).summary(),
                AllOf(StartsWith("1 panics: `size "), HasSubstr("where the reference returns")))
        << rarely;
  }
  EXPECT_THAT(desk.grade(size_def("(<= k -1)")).summary(), StartsWith("0 solved"));
}

TEST(Panics, AreSoughtAtAConstantThatIsComputedThroughAVariable) {
  const Desk desk(kSizeSpec + " " + size_def("(< k 0)"));
  EXPECT_THAT(desk.grade(R"((def size (body (let c i64 (* 4321 1001))
                              (if (== k (+ c 7)) (panic "no") (return (len s))))))")
                  .summary(),
              AllOf(StartsWith("1 panics: `size "), HasSubstr("4325328")));
}

TEST(Panics, WithNoReferenceOnlyOneThatTheProofNeedsIsAllowed) {
  EXPECT_THAT(Desk(kSizeSpec).grade(size_def("(> (len s) 5000)")).summary(),
              AllOf(StartsWith("1 panics"), HasSubstr("meets its contract without one")));
  const Desk division(
      "(spec share (params (n i64)) (returns (r i64)) (ensures (== r (/ 100 (if (== n 0) 1 n)))) "
      "(effects panic))");
  EXPECT_THAT(
      division.grade(R"((def share (body (if (== n 0) (panic "zero") (return (/ 100 n))))))")
          .summary(),
      StartsWith("0 solved"));
}

}  // namespace
}  // namespace b17::referee
