// Extern items and `main`.
#include <string>
#include <vector>

#include "program.hpp"

namespace b17::checker {
namespace {

constexpr std::string_view kHost = R"(
extern data File;
data Log(file: File, lines: i64);
extern ghost fn size(f: File) -> int ensures result >= 0;
extern spec open() -> File;
extern spec put(f: &mut File, b: u8) ensures size(f) == size(old(f)) + 1 effects io;
extern spec tell(f: &File) -> i64 ensures result == size(f);
extern spec now() -> i64 effects io;
extern spec fill(v: &mut [u8]);
extern spec mix(x: u64) -> u64;
)";

TEST(Externs, OfADataTypeMoveAndMeetNoBound) {
  expect_labels(
      kHost, {
                 {"fn f(a: File) -> Log { var l = Log(a, 0); l.file.put(1); return l; }", ""},
                 {"fn f(a: &mut File) ensures a == old(a) { ghost let before = a; }", ""},
                 {"fn f(a: File) { let b = a; let c = a; }", "E-OWN-001"},
                 {"fn f(a: Log) { let b = a; let c = a; }", "E-OWN-001"},
                 {"fn f(a: &File) -> File { return clone(a); }", "E-TYPE-001", "handle"},
                 {"fn f(a: &Log, b: &Log) -> bool { return a == b; }", "E-TYPE-001", "handle"},
                 {"fn f(a: &[File], b: &[File]) -> bool { return a < b; }", "E-TYPE-001"},
                 {"fn f(a: &option<File>) -> u64 { return hash(a); }", "E-TYPE-001"},
                 {"fn f(a: File) { let v = [a; 2]; }", "E-TYPE-001"},
                 {"fn g<T: Copy>(x: T) {} fn f(a: (File, u8)) { g(a); }", "E-TYPE-001"},
                 {"fn g<T>(x: T) {} fn f(a: File) { g(a); }", ""},
                 {"lemma l() ensures forall f: File :: size(f) >= 0 {}", "E-TYPE-001"},
                 {"lemma l() ensures exists s: seq<Log> :: len(s) > 0 {}", "E-TYPE-001"},
                 {"lemma l(s: seq<File>) ensures forall f in s :: size(f) >= 0 {}", "E-TYPE-001"},
                 {"ghost fn all<T>(x: T) -> bool { forall y: T :: x == y } lemma l(f: File) "
                  "requires all(f) {}",
                  "E-TYPE-001"},
                 {"fn f(a: &File) -> i64 { return a.number; }", "E-USES"},
             });
}

TEST(Externs, AreAppliedInGhostCodeOnlyIfTwoCallsAgree) {
  expect_labels(
      kHost,
      {
          {"lemma l(f: File) ensures tell(f) >= 0, mix(1) == mix(1) {}", ""},
          {"lemma l() ensures now() == now() {}", "E-GHOST-002 E-GHOST-002", "`io`"},
          {"lemma l(f: File) requires f == open() {}", "E-GHOST-002", "handle"},
          {"spec make() -> option<Log>; lemma l() requires make() is some {}", "E-GHOST-002"},
          {"fn peek() -> i64 { return tell(open()); } lemma l() requires peek() > 0 {}",
           "E-GHOST-002"},
          {"fn roll() -> u8 { var v = [0]; fill(&mut v); return v[0]; } fn dice() -> u8 { return "
           "roll(); } lemma l() requires dice() > 0 {}",
           "E-GHOST-002"},
          {"const OUT: File = open();", "E-GHOST-002"},
          {"pub fn f() -> i64 { return now(); }", "E-EFF-001"},
          {"fn f(a: &File) -> i64 { return size(a); }", "E-GHOST-002"},
          {"def now { return 0; }", "E-TYPE-002", "the host implements it"},
          {"extern ghost fn odd(n: int) -> bool ensures result != odd(n);", "E-TERM-002"},
      });
}

TEST(Externs, AreFoundThroughTypesContractsAndBodies) {
  const ModulePtr module =
      load_program(babel("app", fmt::format("{} fn g(l: &Log) -> i64 {{ return tell(l.file); }} fn "
                                            "f(l: &Log) {{ g(l); }} fn alone() {{}}",
                                            kHost)));
  std::vector<std::string> names;
  for (const Item* item : externs_reached({module->find("f")})) names.emplace_back(item->name);
  EXPECT_THAT(names, ::testing::ElementsAre("File", "size", "tell"));
  EXPECT_THAT(externs_reached({module->find("alone")}), ::testing::IsEmpty());
  EXPECT_NE(module->find("mix")->spec_hash,
            load_program(babel("app", "spec mix(x: u64) -> u64;"))->find("mix")->spec_hash);
}

TEST(Externs, MoveTheHashOfASpecThatTheyKeepFromBeingAFunction) {
  const auto hash = [](std::string_view items) {
    return load_program(babel("app", fmt::format("{} {}", kHost, items)))->find("f")->spec_hash;
  };
  EXPECT_NE(hash("spec f() -> i64;"), hash("spec f() -> i64; def f { return tell(open()); }"));
  EXPECT_EQ(hash("spec f() -> i64 effects io;"),
            hash("spec f() -> i64 effects io; def f { return tell(open()); }"));
}

TEST(Main, TakesTheArgumentsAndTheStreams) {
  const std::string main =
      "fn main(args: &[vec<u8>], i: &mut io.Reader, o: &mut io.Writer, e: &mut io.Writer) -> u8";
  expect_labels(
      "use std.io;",
      {
          {main + " { return 0; }", "E-TYPE-001", "write `pub fn main("},
          {"pub fn main(args: &[vec<u8>]) -> u8 { return 0; }", "E-TYPE-001"},
          {"pub " + main + " requires len(args) > 0 { return 0; }", "E-TYPE-001", "at_start"},
          {"pub " + main + " requires io.at_start(i, e, o) { return 0; }", "E-TYPE-001"},
          {"pub " + main + " { return 0; } fn other() { print(1); }", "E-USES", "has no `print`"},
      });
  const SourcePtr whole =
      babel("app", "use std.io; pub " + main + " requires io.at_start(i, o, e) { return 0; }");
  EXPECT_EQ(load_program(whole)->main()->name, "main");
  EXPECT_FALSE(check_program(whole, {babel("noisy", "fn f() { print(1); }")}).module);
  // As in B17-1.
  EXPECT_EQ(load_program(babel("app", "pub fn main(n: i64) effects io { print(n); }"))->main(),
            nullptr);
}

}  // namespace
}  // namespace b17::checker
