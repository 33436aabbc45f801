// `fmt` on infix text, and `fmt --to`.
#include "formatting/conversion.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/support/random.hpp"
#include "parsing.hpp"

namespace b17::parser {
namespace {

using b17::testing::default_pipeline;
using b17::testing::run_b17c;
using ::testing::HasSubstr;

SourcePtr converted(const SourcePtr& source) {
  const Conversion conversion = convert(default_pipeline(), {.source = source});
  EXPECT_EQ(printed(conversion.diagnostics), "");
  return make_source(spelling_of(*source) == Spelling::Infix ? "m.b17" : "m.babel",
                     conversion.text.value_or(""));
}

std::string hashes_of(const SourcePtr& source) {
  const Checked checked =
      check_target(default_pipeline(), {.source = source, .subset = Subset::Two});
  if (!checked.module) {
    ADD_FAILURE() << printed(checked.diagnostics);
    return {};
  }
  std::string hashes;
  for (const Item* item : checked.module->own_items())
    hashes += fmt::format("{} {} {}\n", item->name, item->spec_hash, item->impl_hash);
  return hashes;
}

SourcePtr there_and_back(const SourcePtr& source) {
  SourcePtr back = converted(converted(source));
  EXPECT_EQ(hashes_of(back), hashes_of(source)) << source->text;
  return back;
}

std::vector<std::string> infix_cases() {
  std::vector<std::string> texts;
  for (const char* name : {"bits", "bucket", "forest", "hex", "sorting"}) {
    texts.push_back(program_text(fmt::format("suite/b17-2/cases/{}.babel", name)));
  }
  return texts;
}

TEST(Conversion, BringsEveryTaskBackAsB17OneWithItsHashes) {
  for (const char* folder : {"suite/accept", "suite/b17-1/accept"}) {
    for (const std::string& path : b17::testing::programs_in(folder)) {
      const SourcePtr back = there_and_back(read_source(path));
      EXPECT_TRUE(check_target(default_pipeline(), {.source = back}).module) << path;
    }
  }
}

TEST(Conversion, BringsInfixBackWithItsHashes) {
  for (const std::string& text : infix_cases()) there_and_back(make_source("m.babel", text));
}

TEST(Conversion, BringsBackUsesAndExterns) {
  const std::string text = R"(module m purpose "p";

use std.map;
use std.io as host;

pub extern data Clock;

pub extern ghost fn ticks(c: Clock) -> int;

pub extern spec wait(c: &mut Clock) ensures ticks(c) > ticks(old(c));

pub fn empty(r: &host.Reader) -> map.Map<u8, u8> effects alloc { return map.new(); }
)";
  EXPECT_EQ(there_and_back(make_source("m.babel", text))->text, text);
}

TEST(Conversion, KeepsBoundsAndWhichCalleesMayHaveOneInferred) {
  const SourcePtr there = converted(make_source("m.babel", R"(module m purpose "p";
    spec apart();
    def apart {}
    fn whole() {}
    pure fn has(v: &[u8]) -> bool cost size(v) { 0 in v }
    fn f(v: &[u8]) cost bit_length(len(v)) { assert steps == 0; })"));
  EXPECT_THAT(there->text, HasSubstr("(cost (bit-length (len v)))"));
  for (const SourcePtr& source : {there, converted(there)}) {
    const Checked checked =
        check_target(default_pipeline(), {.source = source, .subset = Subset::Two});
    ASSERT_TRUE(checked.module) << source->text;
    EXPECT_FALSE(checked.module->find("apart")->is_one_piece);
    EXPECT_TRUE(checked.module->find("whole")->is_one_piece);
  }
  EXPECT_THAT(converted(there)->text, HasSubstr("cost size(v) { 0 in v }"));
  EXPECT_THAT(converted(there)->text, HasSubstr("assert steps == 0;"));
}

// Draws well-typed ghost expressions, whose operators meet in every order.
class ClaimDrawer {
 public:
  explicit ClaimDrawer(std::uint64_t seed) : random_(seed) {}

  // In a template, `B` is a bool, `I` an int, `W` a u32, `S` a seq and `#` a binder of this depth.
  std::string draw(char sort, int depth) {
    const std::vector<std::string_view>& forms = forms_of(sort);
    std::string text;
    for (const char c : forms[random_.below(depth == 0 ? 2 : forms.size())]) {
      if (c == '#') {
        text += fmt::format("k{}", depth);
      } else {
        text += c >= 'A' && c <= 'Z' ? draw(c, depth - 1) : std::string(1, c);
      }
    }
    return text;
  }

 private:
  static const std::vector<std::string_view>& forms_of(char sort) {
    static const std::vector<std::string_view> kBools = {
        "var",
        "true",
        "(and B B)",
        "(or B B)",
        "(=> B B)",
        "(<=> B B)",
        "(not B)",
        "(== B B)",
        "(< I I)",
        "(>= I I)",
        "(!= W W)",
        "(and (<= I n) (< n I))",
        "(contains S I)",
        "(if B B B)",
        "(is some (some I))",
        "(forall ((# int)) B)",
        "(exists ((# u8)) B)",
        "(forall ((# int)) (=> (and (<= I #) (< # I)) B))",
        "(exists ((# int)) (and (and (<= I #) (<= # I)) B))"};
    static const std::vector<std::string_view> kInts = {
        "n",
        "(+ n -3)",
        "(+ I I)",
        "(- I I)",
        "(* I I)",
        "(% I I)",
        "(neg I)",
        "(len S)",
        "(if B I I)",
        "(get (tuple I B) 0)",
        "(match (some I) (case (some #) (+ # I)) (case (none) I))"};
    static const std::vector<std::string_view> kWords = {
        "|last|",         "(max-of u32)", "(bit-and W W)",     "(bit-or W W)",
        "(bit-xor W W)",  "(bit-not W)",  "(<< W I)",          "(>> W W)",
        "(+% W W)",       "(*% W W)",     "(rotate-left W I)", "(cast-to I u32)",
        "(wrap-to W u32)"};
    static const std::vector<std::string_view> kSeqs = {"|map|",
                                                        "(seq-lit n)",
                                                        "(concat S S)",
                                                        "(take S I)",
                                                        "(drop S I)",
                                                        "(slice-of S I I)",
                                                        "(seq-update S I I)",
                                                        "(seq-repeat I I)",
                                                        "(seq-build I (fn (#) I))",
                                                        "(if B S S)"};
    if (sort == 'B') return kBools;
    if (sort == 'I') return kInts;
    return sort == 'W' ? kWords : kSeqs;
  }

  SplitMix64 random_;
};

TEST(Conversion, KeepsTheHashesOfSeededPrograms) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    ClaimDrawer drawer(seed);
    std::string items;
    for (int number = 0; number < 10; ++number) {
      items += fmt::format(
          "(lemma l{} (params (var bool) (n int) (|last| u32) (|map| (seq int))) (ensures {}) "
          "(body))\n",
          number, drawer.draw('B', 4));
    }
    const SourcePtr source = make_source("m.b17", b17::testing::module_text(items));
    there_and_back(source);
    const std::string text = converted(source)->text;
    EXPECT_EQ(lay_out_infix(text, InfixPart::Items) + '\n', text) << "seed " << seed;
  }
}

TEST(Conversion, RefusesTextThatWouldMeanSomethingElse) {
  const SourcePtr source = make_source(
      "m.b17",
      b17::testing::module_text(
          "(ghost-fn hash ((x u8)) u64 (body 0)) (ghost-fn f ((x u8)) u64 (body (hash-of x)))"));
  EXPECT_THROW(converted(source), UsageError);
}

TEST(InfixLayout, LeavesTheStyleOfTheCasesAlone) {
  for (const char* name : {"bits", "bucket", "hex", "sorting"}) {
    const std::string text = program_text(fmt::format("suite/b17-2/cases/{}.babel", name));
    EXPECT_EQ(lay_out_infix(text, InfixPart::Items) + '\n', text);
  }
}

TEST(InfixLayout, SpacesTokensAndKeepsOneBlankLine) {
  EXPECT_EQ(
      lay_out_infix(
          "fn f < T : Eq+Ord > ( data : & mut vec<vec<T>>)->(u8,T)panics(a<b)effects panic{\n\n"
          "let x:vec<u8>=[ - 1 ;~n] ;\n\n\n data . push(a<b,-x , t.0.1,s[ ..k ]?,iset { 1 "
          "});//c\n}",
          InfixPart::Items),
      "fn f<T: Eq + Ord>(data: &mut vec<vec<T>>) -> (u8, T) panics (a < b) effects panic {\n"
      "  let x: vec<u8> = [- 1; ~n];\n\n  data.push(a < b, -x, t.0.1, s[..k]?, iset{1});  //c\n}");
}

TEST(InfixLayout, KeepsTheRowsOfATableAndOfALongCondition) {
  const std::string text = R"(const K: vec<u32> = [
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b,
  0x59f111f1, 0x923f82a4, 0xab1c5ed5, 0xd807aa98, 0x12835b01,
];
ghost fn fresh(input: Reader, output: Writer) -> bool {
  source(input) == Stdin && unread(input)
    && sink(output) == Stdout && unwritten(output)
    && sink(errors) == Stderr && unwritten(errors)
}
fn f() {
  if k in map { g(map{1 => 2}); }
  for x in iset {}
  match (a, b) {
    (err(e), _) => return 1, e,
    (_, Done) => g(),
    _ => return 0,
  }
  for y in [iset{} for i in 0..1] {}
})";
  EXPECT_EQ(lay_out_infix(text, InfixPart::Items), text);
}

TEST(InfixLayout, KeepsCommentsWhereverTheyStandAndSettlesAtOnce) {
  const auto drawn = [](SplitMix64& random) -> std::string_view {
    constexpr std::array<std::string_view, 4> kBlanks = {" // beside\n", "\n// above\n",
                                                         "\n\n// apart\n\n", "\n"};
    const std::uint64_t draw = random.below(30);
    return draw < kBlanks.size() ? kBlanks.at(draw) : " ";
  };
  SplitMix64 random(1);
  for (const std::string& original : infix_cases()) {
    for (int round = 0; round < 10; ++round) {
      std::string text;
      bool is_in_string = false;
      for (const char c : canonical_infix(original)) {
        is_in_string = is_in_string != (c == '"');
        text += c == ' ' && !is_in_string ? drawn(random) : std::string_view(&c, 1);
      }
      const std::string once = lay_out_infix(text, InfixPart::Items);
      ASSERT_EQ(canonical_infix(once), canonical_infix(original));
      ASSERT_EQ(count_infix_comments(once), count_infix_comments(text));
      ASSERT_EQ(lay_out_infix(once, InfixPart::Items), once);
    }
  }
}

TEST(Fmt, LosesNoFileAndNoComment) {
  const TemporaryFolder folder;
  const std::string text = "module m purpose \"p\";  // why\npub fn f() {}\n";
  write_atomically(folder / "m.babel", text);
  const auto run = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"fmt", "m.babel"});
    return run_b17c(std::move(flags), {}, folder.path());
  };
  EXPECT_EQ(run({"--check"}).exit_code, 0);
  EXPECT_THAT(run({"--canonical", "--write"}).err, HasSubstr("has comments"));
  EXPECT_EQ(run({"--to", "b17", "--check"}).exit_code, 1);
  EXPECT_THAT(run({"--to", "b17", "--write"}).err, HasSubstr("leaves out 1 comment"));
  EXPECT_THAT(read_file(folder / "m.b17"), HasSubstr("(def f"));
  EXPECT_EQ(run({"--to", "b17", "--check"}).exit_code, 0);
  EXPECT_THAT(run_b17c({"fmt", "--to", "babel", "--write", "m.b17"}, {}, folder.path()).err,
              HasSubstr("is there already"));
  EXPECT_EQ(read_file(folder / "m.babel"), text);
  EXPECT_EQ(run_b17c({"fmt", "--canonical", "-"}, text).out,
            "module m purpose \"p\";\npub fn f() {}");
}

}  // namespace
}  // namespace b17::parser
