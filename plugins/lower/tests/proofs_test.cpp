// What can and can't be proved of the code that effects and loans are lowered to.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/infix.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/testing.hpp"

namespace b17::lower {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr std::string_view kHelpers = R"(
  fn bump(x: &mut i64) -> i64 requires x < 100 ensures x == old(x) + 1, result == old(x) {
    x += 1;
    return x - 1;
  }
  fn both(x: &mut i64, y: &mut i64) ensures x == 7, y == 1 { x = 7; y = 1; }
  fn first(s: &mut [i64]) requires len(s) > 0 ensures s[0] == 0 { s[0] = 0; }
  fn loud(n: i64) -> i64 ensures result == n effects io { print(n); return n; }
)";

std::vector<std::string> failures_of(std::string_view items) {
  const ModulePtr module = testing::load_infix(std::string(kHelpers) + std::string(items));
  const VerifyRequest request{
      .solving = {.jobs = 1, .use_cache = false}, .explain = false, .quick = true};
  return testing::codes_of(
      testing::default_pipeline().get<Verifier>().verify(module, request).diagnostics);
}

TEST(Proofs, SeeEffectsInTheirOrder) {
  EXPECT_THAT(failures_of(R"(
    fn order() -> i64 ensures result == 4 { var i = 1; return i + bump(&mut i) + i; }
    fn stale() -> i64 ensures result == 7 {
      var v = [0, 0];
      var i = 0;
      both(&mut v[i], &mut i);
      return v[0] + v[1];
    }
    fn middle(v: &mut vec<i64>) requires len(v) == 4
      ensures len(v) == 4, v[0] == old(v)[0], v[1] == 0 {
      first(&mut v[1..3]);
    }
    fn built(a: u8, b: u8) -> vec<i64> requires a <= b ensures len(result) == b - a + 1 {
      return [loud(i) for i in a..=b];
    }
    fn stops(n: i64) -> i64 requires 0 <= n < 50 ensures result == n + 1 {
      var i = 0;
      while bump(&mut i) < n invariant 0 <= i <= n decreases n - 1 - i {}
      return i;
    }
    fn found(v: &mut [i64], k: i64) { for i, x in v { if x == k { v[i] = 0; break; } } })"),
              IsEmpty());
}

TEST(Proofs, MissNoCheckAndNoExit) {
  EXPECT_THAT(failures_of(R"(
    fn negative(n: i64) -> vec<i64> { return [loud(i) for i in 0..n]; }
    fn early(o: option<i64>) -> option<i64> ensures result is some { return some(o?); }
    spec returns_if_small(n: i64) -> i64 ensures 0 <= n < 9, result == 0 effects panic;
    def returns_if_small { if n < 0 || n >= 9 { panic("large"); } return 0; }
    fn overtaken(n: i64) -> i64 { return (n + 1) ^ returns_if_small(n); })"),
              ElementsAre("E-PROOF-BOUNDS", "E-PROOF-POST", "E-PROOF-OVERFLOW"));
}

}  // namespace
}  // namespace b17::lower
