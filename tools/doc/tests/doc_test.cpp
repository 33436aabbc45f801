// What a page shows, and what it keeps back.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/testing.hpp"
#include "documenter.hpp"

namespace b17::doc {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string page_of(std::string text) {
  return ParsingDocumenter(testing::default_pipeline())
      .markdown({.source = make_source("m", std::move(text))});
}

std::string page_of_items(std::string_view items) {
  return page_of("module m purpose \"\";\n" + std::string(items));
}

TEST(Doc, ShowsTheHeaderAndEachPublicContractWithItsComment) {
  EXPECT_EQ(page_of(R"(// Kept small.
module stack purpose "A stack." failures "It may be full.";
use std.vec;

// ---- Changing ----

fn secret() {}  // about secret

// Adds an element.
//
// It needs room.
pub fn put(v: &mut vec<u8>, n: u8)
  requires len(v) < 9  // the room
  decreases n
  effects alloc
{
  v.push(n);
}
pub spec top(v: &[u8]) -> u8;
// About the def.
def top ensures result == 0 { return 0; }
pub lemma law(n: u8) ensures n >= 0 { assert true; }
)"),
            R"(# `stack`

A stack.

Kept small.

**Failures.** It may be full.

```babel
use std.vec;
```

## Changing

### `put`

```babel
fn put(v: &mut vec<u8>, n: u8)
  requires len(v) < 9  // the room
  effects alloc
```

Adds an element.

It needs room.

### `top`

```babel
spec top(v: &[u8]) -> u8;
```

### `law`

```babel
lemma law(n: u8) ensures n >= 0
```
)");
}

TEST(Doc, ShowsADefinitionUnlessItTellsOfWhatIsHidden) {
  const std::string page = page_of_items(R"(
pub opaque data Bag<T: Ord>(inside: vec<T>);
pub opaque data Mode { Hush, Hushed(level: u8) }
pub data Open(size: u8);
const KEY: u8 = 7;
ghost fn helper(n: int) -> int { n }
pub ghost fn big(o: Open) -> bool { o.size > 9 }
pub opaque ghost fn view<T: Ord>(b: Bag<T>) -> seq<T> { b.inside }
pub opaque ghost fn calm(m: Mode) -> bool { m == Hush }
pub opaque ghost fn same(n: int) -> int { helper(n) }
pub const LIMIT: u8 = 9;
pub const NEXT: u8 = KEY + 1;)");
  for (const char* line : {"opaque data Bag<T: Ord>", "opaque data Mode", "data Open(size: u8);",
                           "ghost fn big(o: Open) -> bool { o.size > 9 }", "const LIMIT: u8 = 9;",
                           "opaque ghost fn same(n: int) -> int", "const NEXT: u8"}) {
    EXPECT_THAT(page, HasSubstr("\n" + std::string(line) + "\n"));
  }
  for (const char* secret : {"inside", "Hush", "level", "helper", "KEY"}) {
    EXPECT_THAT(page, Not(HasSubstr(secret)));
  }
}

TEST(Doc, MarksEachExternAsAnAssumption) {
  const std::string page = page_of_items("pub extern spec now() -> u64 effects io;\npub fn f() {}");
  EXPECT_THAT(page, AllOf(HasSubstr("1 item below is `extern`"),
                          HasSubstr("effects io;\n```\n\n**Assumed.**")));
  EXPECT_THAT(page, ::testing::EndsWith("fn f()\n```\n"));
}

TEST(Doc, AnAuthorsTextStaysText) {
  const std::string page = page_of(
      "module m purpose \"<script>\\x1b[2J\";\r\n// ``` a < b, vec<u8>, `vec<u8>`\r\n"
      "pub const S: vec<u8> =\r\n  \"```\";\r\n");
  EXPECT_THAT(page, AllOf(HasSubstr("\n\\<script> [2J\n"), Not(HasSubstr("\r")),
                          HasSubstr("\n``````babel\nconst S: vec<u8> =\n  \"```\";\n``````\n"),
                          HasSubstr("\n\\`\\`\\` a < b, vec\\<u8>, `vec<u8>`\n")));
}

TEST(Doc, ShowsAnSExpressionAsItIsWritten) {
  EXPECT_THAT(
      page_of(testing::module_text(
          "(spec f (params) (returns) (effects)) (def f (body (return)))\n"
          "(lemma l (params (n int)) (ensures true) (decreases n) (body (assert true)))")),
      AllOf(HasSubstr("```lisp\n(spec f (params) (returns) (effects))\n```"),
            HasSubstr("(lemma l (params (n int)) (ensures true))\n"), Not(HasSubstr("body"))));
}

TEST(DocCommand, ReadsStdByName) {
  EXPECT_THAT(testing::run_b17c({"doc", "std"}).out,
              AllOf(HasSubstr("## `std.io`"), HasSubstr("## `std.map`"), HasSubstr(" insert ")));
  const std::string map = testing::run_b17c({"doc", "std.map"}).out;
  EXPECT_THAT(map, AllOf(StartsWith("# `std.map`\n"), HasSubstr("\nopaque data Map<K, V>\n"),
                         HasSubstr("### `remove`"), Not(HasSubstr("reveal"))));
  EXPECT_THAT(testing::run_b17c({"doc", "std.map.insert"}).out,
              AllOf(HasSubstr("fn insert<"), Not(HasSubstr("### `remove`"))));
  EXPECT_THAT(testing::run_b17c({"doc", "std.io", "--item", "read"}).out, HasSubstr("**Assumed."));
}

TEST(DocCommand, ReadsEveryModuleOfAProject) {
  const TemporaryFolder folder;
  folder.write(
      "b17.yaml",
      "version: 1\nmodules:\n  - {name: a, file: a.babel}\n  - {name: b, file: b.babel}\n");
  folder.write("a.babel", "module a purpose \"\"; pub fn one() {}");
  folder.write("b.babel", "module b purpose \"\"; fn two() {}");
  const ProcessResult result = testing::run_b17c({"doc", "."}, {}, folder.path());
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("# `a`\n\n### `one`"), HasSubstr("# `b`\n\nIt has no `pub` item.")))
      << result.err;
}

TEST(DocCommand, NamesWhatIsMissing) {
  const auto error = [](std::vector<std::string> words, std::string input = {}) {
    words.insert(words.begin(), "doc");
    const ProcessResult result = testing::run_b17c(std::move(words), std::move(input));
    EXPECT_EQ(result.exit_code, 2);
    return result.err;
  };
  EXPECT_THAT(error({"std.hash"}), AllOf(HasSubstr("no module `hash`"), HasSubstr("map")));
  EXPECT_THAT(error({"std.map.insrt"}), HasSubstr("did you mean `insert`?"));
  EXPECT_THAT(error({"none.babel"}), HasSubstr("none.babel"));
  EXPECT_THAT(error({"-"}, "module m purpose \"\"; pub fn f( {"), HasSubstr("E-PARSE-001"));
}

}  // namespace
}  // namespace b17::doc
