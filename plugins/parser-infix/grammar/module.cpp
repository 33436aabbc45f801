// The module, its header, and the words that open each item.
#include <fmt/format.h>

#include <string>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

constexpr std::string_view kUnstated = R"("None.")";
constexpr std::string_view kHeaderAdvice =
    R"(a file starts `module NAME purpose "What it is for.";`)";

Node header_field(Reader& in, std::string_view word) {
  const bool is_written = in.at(word);
  const Span start = is_written ? in.next().span : in.gap();
  const Node head = in.atom(Kind::Word, start, word);
  const Node text = is_written ? string(in, "a string") : in.atom(Kind::String, start, kUnstated);
  return in.list(Kind::HeaderField, in.since(start), {head, text});
}

Nodes name_and_header(Reader& in) {
  if (!in.accept("module")) {
    const Span start = before(in.peek().span);
    if (in.at_end()) in.fail({{}, "the source is empty", std::string(kHeaderAdvice)});
    if (in.at("(") && in.peek(1).is("module")) {
      in.refuse({in.peek().span, "this is an S-expression, in a file that is read as infix",
                 "give the file the extension `.b17`"});
    }
    in.slip(start, "expected the module's header", std::string(kHeaderAdvice),
            fmt::format("module main purpose {};\n\n", kUnstated));
    return {};
  }
  const Node name = in.name("the module's name");
  const Span start = in.peek().span;
  if (!in.at("purpose")) {
    if (!in.peek().is_any(";", "invariants", "failures") && !in.peek().starts_line) {
      in.expected("`purpose`",
                  std::string(kHeaderAdvice) + ", and its items follow with no braces");
    }
    in.slip(in.gap(), "expected `purpose` and a string", std::string(kHeaderAdvice),
            fmt::format(" purpose {}", kUnstated));
  }
  Nodes fields = {header_field(in, "purpose"), header_field(in, "invariants"),
                  header_field(in, "failures")};
  if (in.at("invariants")) in.expected("`;`", "the order is `purpose`, `invariants`, `failures`");
  const Node header = in.form(Kind::Header, in.since(start), std::move(fields));
  in.expect_semicolon("the header");
  return {name, header};
}

Node use(Reader& in, const ItemHead& head) {
  const Span start = in.peek().span;
  Nodes names;
  do {
    names.push_back(in.name("a module's name"));
  } while (in.accept(".") || slips::path_in_use(in));
  if (in.at("::")) {
    while (!in.at_end() && !in.peek().starts_line && !in.at(";")) in.next();
    in.accept(";");
    in.slip(in.since(head.start), "Rust's libraries can't be used",
            "delete it: the built-in types and functions need no `use`", "");
    return in.stand_in(head.start);
  }
  Nodes parts = {in.list(Kind::List, in.since(start), names)};
  if (in.accept("as")) parts.push_back(in.name("a name after `as`"));
  in.modules.insert(in.taken(in.index() - 1).text);
  in.expect_semicolon("the `use`");
  return in.form(Kind::Use, in.since(head.start), std::move(parts), head.word);
}

bool our_words(Reader& in, ItemHead& head) {
  if (in.peek().is_any("ghost", "pure") && in.peek(1).is("fn")) {
    head.keyword = in.next().is("ghost") ? "ghost-fn" : "pure-fn";
    in.next();
    return true;
  }
  if (!in.peek().is_any("fn", "spec", "def", "lemma", "data", "const", "use")) return false;
  head.keyword = in.next().text;
  return true;
}

void check_marks(Reader& in, const ItemHead& head) {
  const std::string_view word = head.keyword;
  const Span marks = through(head.start, before(head.word));
  if ((head.is_public || head.is_opaque) && (word == "def" || word == "use")) {
    in.slip(marks, fmt::format("nothing stands before `{}`", word),
            "delete it; a def is public if its spec is", "");
  } else if (head.is_opaque && word != "data" && !word.ends_with("-fn")) {
    in.slip(marks, "only a `ghost fn`, a `pure fn` or a `data` can be `opaque`",
            "delete it: callers know only the contract anyway", head.is_public ? "pub " : "");
  } else if (head.is_extern && word != "spec" && word != "data" && word != "ghost-fn") {
    in.fail({head.word, "expected `spec`, `ghost fn` or `data` after `extern`",
             "a function of the host is an `extern spec`"});
  }
}

Node item(Reader& in) {
  ItemHead head{.start = in.peek().span};
  head.is_public = in.accept("pub");
  if (head.is_public && in.at("(")) {
    const Span opener = in.peek().span;
    in.skip_brackets();
    in.slip(in.since(opener), "`pub` stands alone", "delete what follows it", "");
  }
  head.is_opaque = in.accept("opaque");
  head.is_extern = in.accept("extern");
  const Span first_word = in.peek().span;
  if (!slips::item_words(in, head) && !our_words(in, head)) slips::no_item(in);
  head.word = in.since(first_word);
  check_marks(in, head);

  if (head.keyword == "use") return use(in, head);
  if (head.keyword == "def") return def(in, head);
  if (head.keyword == "const") return constant(in, head);
  if (head.keyword == "data") return data_type(in, head);
  return function(in, head);
}

// Runs `read`, and passes the rest of the item if that fails.
template <typename Read>
void recovering(Reader& in, Read read) {
  const std::size_t start = in.index();
  in.misaligned.reset();
  try {
    return read();
  } catch (const Abandoned&) {
    if (in.is_stopped()) throw;
  }
  skip_item(in, start);
}

}  // namespace

void add_marks(Reader& in, const ItemHead& head, Nodes& parts) {
  const Span span = before(head.start);
  Nodes words;
  if (!head.is_public) words.push_back(in.atom(Kind::Word, span, "private"));
  if (head.is_opaque) words.push_back(in.atom(Kind::Word, span, "opaque"));
  if (head.is_extern) words.push_back(in.atom(Kind::Word, span, "extern"));
  if (!words.empty()) parts.push_back(in.form(Kind::Marks, span, std::move(words)));
}

Node whole_module(Reader& in) {
  const Span start = in.peek().span;
  Nodes parts;
  recovering(in, [&] { parts = name_and_header(in); });
  while (!in.at_end()) {
    if (in.spare_closers > 0 && in.accept("}")) {
      --in.spare_closers;
      in.is_in_impl = false;
    } else if (!in.accept(";")) {
      recovering(in, [&] {
        if (!slips::group_of_items(in)) parts.push_back(item(in));
      });
    }
  }
  return in.form(Kind::Module, in.since(start), std::move(parts), start);
}

}  // namespace b17::infix
