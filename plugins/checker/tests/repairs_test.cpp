// Habits from other languages that parse, and the edits that mend them.
#include "program.hpp"

namespace b17::checker {
namespace {

TEST(Habits, AreMendedByTheirSuggestions) {
  for (const auto& [written, ours] : std::vector<std::pair<std::string, std::string>>{
           {"fn f(a: i64) -> (r: i64) { r = a; }",
            "fn f(a: i64) -> (r: i64) { var r = a; return r; }"},
           {"fn f(x: u32) -> u32 { return !x; }", "fn f(x: u32) -> u32 { return ~x; }"},
           {"fn f(v: u8) -> u8 { let v = v / 2; return v + v; }",
            "fn f(v: u8) -> u8 { let v2 = v / 2; return v2 + v2; }"},
           {"fn f(a: &mut i64, b: &mut i64) { (a, b) = (b, a); }",
            "fn f(a: &mut i64, b: &mut i64) { let (_new1, _new2) = (b, a); a = _new1; b = _new2; "
            "}"},
           {"ghost fn g(s: seq<int>) -> seq<int> { s + s.push(1) }",
            "ghost fn g(s: seq<int>) -> seq<int> { s ++ (s ++ [1]) }"},
           {"ghost fn g(o: option<int>) -> bool { o.Some? }",
            "ghost fn g(o: option<int>) -> bool { (o is some) }"},
           {"fn f(v: vec<int>) {}", "fn f(v: vec<i64>) {}"},
           {"fn f() effects none {}", "fn f()  {}"},
       }) {
    EXPECT_EQ(repaired(written), ours);
  }
}

TEST(Tuples, WidenPartByPartWhereverTheyAreBuilt) {
  expect_labels(
      "data Box<T>(v: T); fn id<T>(x: T) -> T { return x; }",
      {
          {"fn f(b: u8) -> vec<option<(i64, u32)>> { return [some((b, b)), none]; }", ""},
          {"fn f(b: u8, o: option<(i64, u32)>) -> bool { return some((b, b)) == o; }", ""},
          {"fn f(b: u8) -> Box<(i64, i64)> { return id(Box((b, b))); }", ""},
          {"fn f(b: u8, n: i64) { let v = [(b, n), (n, b)]; }", ""},
          {"fn f(b: u8) -> vec<(i64, bool)> { var v = []; v.push((b, true)); return v; }", ""},
          {"fn f(n: i64) -> option<(u8, u8)> { let o = some((n, 1)); return o; }", "E-TYPE-001"},
          {"fn f(t: (u8, u8)) -> option<(i64, i64)> { return some(t); }", "E-TYPE-001"},
      });
}

}  // namespace
}  // namespace b17::checker
