#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/html.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::spec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class ReviewPage : public ::testing::Test {
 protected:
  void write(std::string_view items) const {
    folder.write("m.babel", "module m purpose \"A test.\";\n" + std::string(items));
  }
  ProcessResult spec(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "spec");
    return testing::run_b17c(std::move(arguments), {}, folder.path());
  }
  // Gives the overview, and keeps the page.
  json::value review(const std::string& path = "m.babel", std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"review", path, "--html", "out.html"});
    const ProcessResult result = spec(std::move(flags));
    EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
    html = read_file(folder / "out.html");
    return parse_json(result.out, "the overview");
  }
  // From an item's heading to the next one.
  std::string part(const std::string& item, const std::string& heading) const {
    const std::size_t begin = html.find("<h4>" + heading, html.find("-" + item + "\"><h3>"));
    if (begin == std::string::npos) return "missing";
    return html.substr(begin, html.find("<h4>", begin + 1) - begin);
  }

  TemporaryFolder folder;
  std::string html;
};

TEST(HtmlText, EscapesMarkupAndShowsWhatIsInvisible) {
  EXPECT_EQ(html_text("<a href=\"x\">&'é\n"), "&#60;a href=&#34;x&#34;&#62;&#38;&#39;é\n");
  EXPECT_EQ(html_text("a\x1b\r\xE2\x80\x8F\xFFz"), "a⟨U+001B⟩⟨U+000D⟩⟨U+200F⟩⟨0xFF⟩z");
}

TEST_F(ReviewPage, ExaminesASpecWithNoDef) {
  write(R"(pub ghost fn next(x: int) -> int { x + 1 }
    pub spec up(x: u8) -> u8 requires x < 1 ensures result == next(x) cost 7;
    pub spec weak(x: u8) -> u8 ensures result >= x;
    fn hidden() {})");
  const json::value overview = review();
  ASSERT_EQ(overview.as_array().size(), 2U);
  EXPECT_EQ(overview.at(0).at("findings"), 1);  // with one input, a constant meets it
  EXPECT_THAT(html, AllOf(HasSubstr(">cost 7<"), HasSubstr("at most this many steps: 7"),
                          HasSubstr("ghost fn next("), Not(HasSubstr("hidden")),
                          HasSubstr("b17c spec sign m.babel up ")));
  EXPECT_THAT(part("up", "It allows"), HasSubstr("<code>x = 0</code> → <code>result = 1</code>"));
  EXPECT_THAT(part("up", "It forbids"),
              AllOf(HasSubstr("breaks <code>result == next(x)"), Not(HasSubstr("result = 1<"))));
  EXPECT_THAT(part("up", "A caller may not pass"), HasSubstr("fails <code>x &#60; 1"));
  EXPECT_THAT(part("up", "It assumes"), HasSubstr("no code yet"));
  EXPECT_THAT(part("weak", "The workbench"), HasSubstr("always returns: <code>result = 255"));
}

TEST_F(ReviewPage, TestsLawsAndSaysWhatItCouldNotDecide) {
  write(R"(pub pure fn half(x: u8) -> u8 { x / 2 }
    pub spec later(x: u8) -> u8;
    pub lemma shrinks(x: u8) requires x > 0 ensures half(x) < x {}
    pub lemma wrong(x: u8) ensures half(x) * 2 == x {}
    pub lemma empty(x: u8) requires x > 5, x < 5 ensures x == 0 {}
    pub lemma open(x: u8) ensures later(x) == x {})");
  review();
  EXPECT_THAT(part("half", "It gives"), HasSubstr("</code> → <code>"));
  EXPECT_THAT(part("shrinks", "It holds for"), HasSubstr("<code>x = "));
  EXPECT_THAT(part("shrinks", "It is false for"), HasSubstr("No counterexample"));
  EXPECT_THAT(part("wrong", "The workbench"), HasSubstr("It is false of the code"));
  EXPECT_THAT(part("open", "It holds for"), HasSubstr("No example was found"));
  EXPECT_THAT(part("open", "It assumes"), HasSubstr("no code yet: <code>later"));
  EXPECT_THAT(part("empty", "The workbench"), HasSubstr("so it promises nothing"));
  EXPECT_THAT(part("open", "The workbench"), Not(HasSubstr("no flaw")));
  EXPECT_THAT(part("shrinks", "It assumes"), HasSubstr("this page does not check"));
}

TEST_F(ReviewPage, SendsTheSignerOfASpecWithNoEnsuresToItsLaws) {
  write(R"(pub spec bare(x: bool) -> bool;
    pub spec weak(x: u8) -> u8 ensures result < 2;
    pub lemma of_bare(x: bool) ensures bare(x) != x {}
    pub lemma of_weak(x: u8) ensures weak(x) <= x {})");
  const json::value overview = review();
  EXPECT_EQ(overview.at(0).at("findings"), 0);
  EXPECT_THAT(part("bare", "The workbench"),
              AllOf(HasSubstr("only these laws"), HasSubstr("<code>m.of_bare")));
  EXPECT_EQ(overview.at(1).at("findings"), 2);
  EXPECT_THAT(part("weak", "The workbench"), HasSubstr("more of it: <code>m.of_weak"));
  EXPECT_EQ(overview.at(2).at("needs_attention"), true);
  EXPECT_EQ(overview.at(3).at("needs_attention"), false);
}

TEST_F(ReviewPage, SaysNoFlawOnlyOfWhatItCouldExamine) {
  write(R"(pub extern data Port;
    pub extern spec poll(p: &mut Port, n: u8) -> u8 requires n > 0 ensures result < n effects io;
    pub extern spec absurd(p: &mut Port) -> u8 ensures result > 3, result < 2 effects io;
    pub extern ghost fn between(x: int) -> int ensures result > x, result < x;)");
  const json::value overview = review();
  EXPECT_EQ(overview.at(0).at("findings"), 0);
  EXPECT_EQ(overview.at(0).at("undecided"), 1);
  EXPECT_THAT(html, AllOf(HasSubstr(">undecided<"), Not(HasSubstr("no flaw")),
                          Not(HasSubstr(">no finding<")), Not(HasSubstr("No example was found"))));
  for (const char* name : {"absurd", "between"})
    EXPECT_THAT(part(name, "The workbench"), HasSubstr("false on every input"));
}

TEST_F(ReviewPage, FindsAnOperationWithNoValue) {
  write(R"(pub spec first(a: &[bool]) -> bool ensures result == a[0];
    pub pure fn share(x: bool) -> u8 { 100 / if x { 1 } else { 0 } })");
  review();
  EXPECT_THAT(part("first", "The workbench"), HasSubstr("lack a value for: <code>a = []"));
  EXPECT_THAT(part("share", "The workbench"), HasSubstr("fails on this input: <code>x = false"));
}

TEST_F(ReviewPage, CallsAPanicAllowedWhereTheSpecAllowsIt) {
  write(R"(pub fn sure(x: bool) -> bool ensures result == x effects panic {
    if !x { panic("no"); }
    return x;
  })");
  review("m.babel", {"--effort", "full"});
  EXPECT_THAT(part("sure", "It allows"), HasSubstr("<code>x = false</code> → <code>panic"));
  EXPECT_THAT(part("sure", "The workbench"),
              AllOf(HasSubstr("always panics"), Not(HasSubstr("gives no result"))));
}

TEST_F(ReviewPage, DoesNotCountTwoLayoutsOfAnOpaqueValueAsAFlaw) {
  write(R"(pub opaque data Cell(value: bool, spare: bool);
    pub ghost fn view(c: Cell) -> bool { c.value }
    pub spec make(x: bool) -> option<Cell> ensures result is some && view(result.value) == x;)");
  EXPECT_EQ(review().at(0).at("findings"), 0);
  EXPECT_THAT(part("make", "The workbench"), HasSubstr("only in what is hidden"));
}

TEST_F(ReviewPage, SaysWhenExamplesComeFromCodeThatNoSignatureCovers) {
  write(R"(pub fn any(x: bool) -> bool { return x; }
    pub spec same(x: bool) -> bool ensures result == any(x);)");
  review();
  EXPECT_THAT(part("same", "It assumes"), HasSubstr("only their contracts: <code>any"));
}

TEST_F(ReviewPage, ShowsWhatChangedSinceItWasSigned) {
  write("pub spec f(x: u8) -> u8 ensures result == x; pub lemma law() ensures 1 < 2 {}");
  spec({"sign", "m.babel", "f", "Ann"});
  spec({"sign", "m.babel", "law", "Ann"});
  EXPECT_EQ(review().at(0).at("signature"), "signed");
  EXPECT_THAT(html, AllOf(HasSubstr("signed by Ann"), Not(HasSubstr("b17c spec sign"))));
  write("pub spec f(x: u8) -> u8 ensures result == x / 2;");
  const json::value overview = review();
  EXPECT_EQ(overview.at(0).at("signature"), "void");
  EXPECT_EQ(overview.at(1).at("signature"), "gone");
  EXPECT_THAT(html, AllOf(HasSubstr(">was: ensures result == x<"),
                          HasSubstr(">now: ensures result == x / 2<"),
                          HasSubstr("2 of 2 items need attention"), HasSubstr("and is gone")));
}

TEST_F(ReviewPage, KeepsShowingASignedSpecThatWasMadePrivate) {
  write("pub spec f(x: bool) -> bool ensures result != x;");
  spec({"sign", "m.babel", "f", "Ann"});
  write("spec f(x: bool) -> bool ensures result != x;");
  EXPECT_EQ(review().at(0).at("signature"), "void");
}

TEST_F(ReviewPage, ShowsASignedSpecThatIsGoneThoughNoCheckFails) {
  write("pub spec f(x: bool) -> bool ensures result != x; pub const N: u8 = 1;");
  spec({"sign", "m.babel", "f", "Ann"});
  spec({"sign", "m.babel", "N", "Ann"});
  write("");
  const json::value overview = review();
  ASSERT_EQ(overview.as_array().size(), 2U);
  for (const json::value& entry : overview.as_array()) EXPECT_EQ(entry.at("signature"), "gone");
  EXPECT_THAT(html, AllOf(HasSubstr("the spec `f` was signed by Ann"),
                          HasSubstr(">was: ensures result != x<")));
  EXPECT_EQ(spec({"unsigned", "m.babel"}).exit_code, 0);
}

TEST_F(ReviewPage, CountsOnlyTheAllowedSigners) {
  write("pub spec f();");
  spec({"sign", "m.babel", "f", "Ann"});
  folder.write("keys", "");
  EXPECT_EQ(review("m.babel", {"--allowed-signers", "keys"}).at(0).at("signature"), "void");
  EXPECT_THAT(html, AllOf(HasSubstr("but with no key"), HasSubstr("--key KEY")));
}

TEST_F(ReviewPage, ShowsHowAProjectDiffersFromItsLockfile) {
  folder.write("b17.yaml", "version: 2\nmodules: [{name: m}]\n");
  write("pub spec f(x: bool) -> bool ensures result != x;");
  spec({"sign", "m.babel", "f", "Ann"});
  ASSERT_EQ(testing::run_b17c({"lock"}, {}, folder.path()).exit_code, 0);
  write("");
  review(".");
  EXPECT_THAT(html, AllOf(HasSubstr("differs from its lockfile"), HasSubstr("which is gone"),
                          HasSubstr(">was: ensures result != x<")));
}

TEST_F(ReviewPage, AsksForTheSignatureOfAnotherModulesExtern) {
  folder.write("b17.yaml", "version: 2\nmodules: [{name: host}, {name: m}]\n");
  folder.write("host.babel", R"(module host purpose "p";
    pub extern spec coin() -> bool effects io;
    pub fn toss() -> bool effects io { return coin(); })");
  write("use host; pub fn f() effects io { let x = host.toss(); }");
  const json::value overview = review();
  EXPECT_EQ(overview.at(1).at("item"), "host.coin");
  EXPECT_EQ(overview.at(1).at("signature"), "unsigned");
  EXPECT_THAT(html, HasSubstr("host.babel coin "));
  EXPECT_THAT(part("f", "It assumes"), HasSubstr("other modules: <code>host.toss"));
  EXPECT_THAT(spec({"unsigned", "m.babel"}).out, HasSubstr("host.coin"));
  EXPECT_EQ(review(".").as_array().size(), 3U);
}

TEST_F(ReviewPage, ListsWhatIsAssumed) {
  write(R"(use std.math;
    extern spec roll() -> u8 ensures result < 6 effects io;
    pub fn play(n: u8) -> u8 ensures result <= math.pow(2, 8) panics n == 0 effects io, panic, diverge {
      return roll();
    })");
  EXPECT_EQ(review().at(0).at("item"), "roll");
  EXPECT_THAT(part("play", "It assumes"),
              AllOf(HasSubstr("result &#60; 6"), HasSubstr("<code>n == 0"),
                    HasSubstr("run forever"), HasSubstr("std.math.pow")));
}

TEST_F(ReviewPage, KeepsUsersTextAsText) {
  const std::string name = "<i>'\n.babel";
  const std::string mark = "\xE2\x80\x8F";
  folder.write(name, "module m purpose \"<script>" + mark + R"(";
    pub spec f(x: &[u8]) -> bool ensures result == (x == "<img>");
    pub spec g();)");
  ASSERT_EQ(spec({"sign", name, "f", "<u>" + mark}).exit_code, 0);
  review(name);
  for (const char* raw : {"<script", "<img", "<i>", "<u>", mark.c_str()})
    EXPECT_THAT(html, Not(HasSubstr(raw)));
  EXPECT_THAT(html, AllOf(HasSubstr("&#60;script&#62;⟨U+200F⟩"), HasSubstr("&#60;u&#62;⟨U+200F⟩"),
                          HasSubstr(html_text(R"(sign $'<i>\x27\x0a.babel' g)"))));
}

TEST_F(ReviewPage, CoversEachModuleOfAProjectInEitherSpelling) {
  folder.write("b17.yaml", "version: 2\nmodules: [{name: old}, {name: m}]\n");
  folder.write("old.b17", R"((module old (header (purpose "p") (invariants "i") (failures "f"))
    (ghost-fn flip ((b bool)) bool (body (not b)))
    (spec neg1 (params (b bool)) (returns (r bool)) (ensures (== r (flip b))) (effects))))");
  write("use old; pub spec f(b: bool) -> bool ensures result == old.flip(b);");
  EXPECT_EQ(review(".").as_array().size(), 2U);
  EXPECT_THAT(html,
              AllOf(HasSubstr("(ghost-fn flip"), HasSubstr("ghost fn flip"), HasSubstr("from old"),
                    HasSubstr("<code>b = true</code> → <code>r = false")));
}

TEST_F(ReviewPage, ReplacesNoFileButAPage) {
  write("pub spec f();");
  spec({"sign", "m.babel", "f", "Ann"});
  std::filesystem::create_symlink("m.babel", folder / "link.html");
  for (const char* name : {"m.babel.signatures.json", "link.html"}) {
    const std::string before = read_file(folder / name);
    EXPECT_EQ(spec({"review", "m.babel", "--html", name}).exit_code, 2);
    EXPECT_EQ(read_file(folder / name), before);
  }
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(spec({"review", "m.babel", "--html", "page"}).exit_code, 0);
  folder.write("out.html", "old");
  review();
  EXPECT_THAT(html, HasSubstr("signed by Ann"));
}

TEST_F(ReviewPage, RefusesBadUsage) {
  write("pub spec f();");
  EXPECT_EQ(spec({"review", "m.babel"}).exit_code, 2);
  EXPECT_EQ(spec({"review", "m.babel", "--html", "m.babel"}).exit_code, 2);
  write("pub spec f(");
  EXPECT_EQ(spec({"review", "m.babel", "--html", "out.html"}).exit_code, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "out.html"));
}

}  // namespace
}  // namespace b17::spec
