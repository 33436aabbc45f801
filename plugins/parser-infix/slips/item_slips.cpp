// Other languages' items and clauses.
#include <fmt/format.h>

#include <array>
#include <string>

#include "b17/support/text.hpp"
#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

struct ForeignItem {
  std::array<std::string_view, 3> theirs;
  std::string_view ours;
  std::string_view keyword;
};

// Longest first.
constexpr auto kForeignItems = std::to_array<ForeignItem>({
    {{"open", "spec", "fn"}, "ghost fn", "ghost-fn"},
    {{"closed", "spec", "fn"}, "ghost fn", "ghost-fn"},
    {{"spec", "fn"}, "ghost fn", "ghost-fn"},
    {{"proof", "fn"}, "lemma", "lemma"},
    {{"lemma", "fn"}, "lemma", "lemma"},
    {{"exec", "fn"}, "fn", "fn"},
    {{"const", "fn"}, "pure fn", "pure-fn"},
    {{"function", "method"}, "pure fn", "pure-fn"},
    {{"predicate", "method"}, "pure fn", "pure-fn"},
    {{"ghost", "function"}, "ghost fn", "ghost-fn"},
    {{"ghost", "predicate"}, "ghost fn", "ghost-fn"},
    {{"ghost", "method"}, "lemma", "lemma"},
    {{"ghost", "const"}, "const", "const"},
    {{"function"}, "ghost fn", "ghost-fn"},
    {{"predicate"}, "ghost fn", "ghost-fn"},
    {{"method"}, "fn", "fn"},
    {{"func"}, "fn", "fn"},
    {{"struct"}, "data", "data"},
    {{"enum"}, "data", "data"},
    {{"datatype"}, "data", "data"},
    {{"static"}, "const", "const"},
    {{"import"}, "use", "use"},
});

std::string_view advice_on(std::string_view keyword) {
  if (keyword == "ghost-fn")
    return "write `ghost fn f(x: int) -> int { e }`, or `pure fn` if it must also run";
  if (keyword == "pure-fn") return "write `pure fn f(x: i64) -> i64 { e }`";
  if (keyword == "data")
    return "write `data Point(x: i64, y: i64);` or `data Side { Left, Right }`";
  if (keyword == "use") return "write `use std.map;`";
  if (keyword == "lemma") return "write `lemma name(x: int) ensures p { … }`";
  return keyword == "fn" ? "write `fn f(x: i64) -> i64 { … }`" : "write `const N: i64 = 1;`";
}

}  // namespace

bool item_words(Reader& in, ItemHead& head) {
  for (const auto& [theirs, ours, keyword] : kForeignItems) {
    std::size_t count = 0;
    while (count < theirs.size() && in.peek(count).is(theirs[count])) ++count;
    const bool is_whole = count == theirs.size() || theirs[count].empty();
    if (!is_whole || !in.peek(count).is_name()) continue;
    const Span words = through(in.peek().span, in.peek(count - 1).span);
    while (count-- > 0) in.next();
    in.slip(words, fmt::format("expected `{}`, found {}", ours, quote(in.text(words))),
            std::string(advice_on(keyword)), std::string(ours));
    head.keyword = keyword;
    return true;
  }
  return false;
}

bool clause(Reader& in, bool before_body) {
  const Token& token = in.peek();
  const Token& next = in.peek(1);
  if (token.is(";")) {
    const bool goes_on = next.is_any("requires", "ensures", "decreases", "invariant", "effects",
                                     "panics", "modifies", "reads");
    if (!goes_on && !(before_body && next.is("{"))) return false;
    in.slip(in.next().span, "a clause ends with no `;`", "delete it", "");
    return true;
  }
  if (token.is("where"))
    in.expected("a clause or the body", "give bounds where they are declared: `<T: Ord>`");
  if (!token.is_any("modifies", "reads")) return false;
  in.next();
  clause_expressions(in);
  in.slip(in.since(token.span), fmt::format("there is no `{}` clause", token.text),
          "delete it: a function changes only its `&mut` parameters", "");
  return true;
}

void braced_fields(Reader& in, const Token& constructor, std::string_view end) {
  const Span gap = in.gap();
  const Token& opener = in.next();
  std::vector<std::string> fields;
  std::vector<std::string_view> names;
  in.until_closed(opener, [&] {
    if (in.peek(1).is_name()) in.accept("pub");
    names.push_back(in.peek().text);
    fields.emplace_back(in.source(binding(in)));
  });
  in.fields_of[constructor.text] = std::move(names);
  const std::string ours = fmt::format("({}){}", join(fields, ", "), end);
  in.report({opener.span,
             "fields go in parentheses",
             fmt::format("write {}", quote(std::string(constructor.text) + ours)),
             {replacing(in.since(gap), ours)}});
}

void barred_constructors(Reader& in, Node (*constructor)(Reader&)) {
  const Span start = in.next().span;
  in.accept("|");
  std::vector<std::string> constructors;
  do {
    constructors.emplace_back(in.source(constructor(in)));
  } while (in.accept("|"));
  in.accept(";");
  in.slip(in.since(start), "constructors go in braces, with commas between them",
          "write `data Tree { Leaf, Node(left: Tree, right: Tree) }`",
          fmt::format("{{ {} }}", join(constructors, ", ")));
}

bool path_in_use(Reader& in) {
  const Token& name = in.peek(1);
  const bool is_module = name.is_name() && reading::is_lower(name.text.front()) &&
                         in.peek(2).is_any(";", "as") && in.taken(in.index() - 2).is("use");
  const bool is_rusts = name.is_any("cmp", "mem", "fmt", "ops", "iter", "collections", "prelude");
  return is_module && !is_rusts && accept_for(in, "::", ".");
}

void module_qualifier(Reader& in) {
  if (in.follows == Follows::DoubleColon || !in.peek(1).is("::") || !in.peek(2).is_name() ||
      !in.modules.contains(in.peek().text)) {
    return;
  }
  in.slip(in.peek(1).span, "a module's name is followed by `.`", "write `map.insert`", ".");
  in.respell(1, ".");
}

Node equated_body(Reader& in) {
  const Span start = in.next().span;
  const Node value = expression(in);
  in.accept(";");
  in.slip(in.since(start), "a function's value stands in braces",
          "write `ghost fn f(x: int) -> int { e }`", fmt::format("{{ {} }}", in.source(value)));
  return in.stand_in(start);
}

void no_item(Reader& in) {
  const Token& token = in.peek();
  if (token.is("}")) {
    in.fail({token.span,
             "this `}` closes nothing",
             "delete it, or find the `}` above that came too early",
             {replacing(token.span, "")}});
  }
  std::string help =
      "an item starts with `fn`, `spec`, `def`, `ghost fn`, `pure fn`, `lemma`, `data` or `const`";
  if (token.is_any("trait", "class")) {
    help = "there are no methods or traits: write `fn f(x: &T)` on its own, and call it as `x.f()`";
  } else if (token.is_any("type", "newtype")) {
    help = "there are no type aliases: write the type out, or wrap it in a `data`";
  } else if (token.is_any("module", "mod")) {
    help = "a file is one module, whose header comes first";
  } else if (token.is_any("let", "var")) {
    help = "there are no global variables: write `const N: i64 = 1;`, or move it into a function";
  } else if (token.is_any("return", "if", "while", "for", "assert", "else")) {
    help = "a statement belongs in a body; a `}` above may have come too early";
  }
  in.expected("an item", std::move(help));
}

}  // namespace b17::infix::slips
