// `build --link`: a program's own externs, from Rust and from C.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "b17/infix.hpp"

namespace b17::backend_rust {
namespace {

class Linking : public ::testing::Test {
 protected:
  void SetUp() override {
    folder_.write("p.babel", testing::infix_text(R"(
      extern data Tally;
      extern spec tally_from(start: i64) -> Tally effects io;
      extern spec add_all(t: &mut Tally, bytes: &[u8]);
      extern spec total(t: Tally) -> i64 effects io;
      extern spec live() -> i32 effects io;
      extern spec halves(v: &mut [u16]) -> (low: u8, high: u8);
      fn dropped() { let unused = tally_from(0); }
      pub fn f(bytes: &[u8]) -> (sum: i64, left: i32, high: u8) effects alloc, io {
        var t = tally_from(100);
        add_all(&mut t, bytes);
        dropped();
        var words: vec<u16> = [0x0102];
        let (_, top) = halves(&mut words[..]);
        return total(t), live(), top;
      })"));
    folder_.write("tally.c", R"(
      #include <stdint.h>
      #include <stdlib.h>
      static int32_t count;
      void *tally_from(int64_t start) { int64_t *t = malloc(sizeof *t); *t = start; ++count; return t; }
      void add_all(void *t, const uint8_t *bytes, size_t n) { while (n--) *(int64_t *)t += bytes[n]; }
      void Tally_drop(void *t) { free(t); --count; }
      int64_t total(void *t) { int64_t sum = *(int64_t *)t; Tally_drop(t); return sum; }
      int32_t live(void) { return count; })");
    folder_.write("halves.rs",
                  "pub fn halves(v: &mut [u16]) -> (u8, u8) { (v[0] as u8, (v[0] >> 8) as u8) }");
  }

  std::string build(const std::string& files) const {
    const ProcessResult result = testing::run_b17c(
        {"--pipeline", "fuzz", "build", "p.babel", "-o", "p", "--link", files}, "", folder_.path());
    return fmt::format("{} {}{}", result.exit_code, result.out, result.err);
  }

  TemporaryFolder folder_;
};

TEST_F(Linking, JoinsRustAndC) {
  ASSERT_EQ(build("tally.c,halves.rs"), "0 ");
  EXPECT_EQ(run_process({.command = {folder_ / "p", "f", "[1, 2]"}}).out, "ok 103 0 1\n");
}

TEST_F(Linking, SaysWhatIsMissingOrOfTheWrongType) {
  using ::testing::HasSubstr;
  EXPECT_THAT(build("halves.rs"), HasSubstr("or a .c file with `void *tally_from(int64_t);`"));
  EXPECT_THAT(build("tally.c"), HasSubstr("`pub fn halves(_0: &mut [u16]) -> (u8, u8)`, since"));
  EXPECT_THAT(build("tally.cpp"), HasSubstr("--link takes .rs, .c, .o and .a files"));
  folder_.write("tally.c", "long live(void) { return 0; }");
  EXPECT_THAT(build("tally.c,halves.rs"), HasSubstr("conflicting types"));
}

}  // namespace
}  // namespace b17::backend_rust
