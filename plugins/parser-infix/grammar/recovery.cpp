// Finds the place from which to read on after a mistake.
#include <fmt/format.h>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

bool starts_statement(const Token& token) {
  return token.is_any("let", "var", "ghost", "return", "assert", "while", "for", "break",
                      "continue", "obtain", "reveal");
}

// Whether the braces that open here hold statements, and not a value or arms.
bool holds_statements(Reader& in) {
  if (starts_arm(in, 1)) return false;
  if (starts_statement(in.peek(1)) && !in.peek(1).is("let")) return true;
  const auto closer = in.closer_of(0);
  if (!closer) return false;
  std::size_t last = *closer - 1;
  while (last > 0 && in.peek(last).is("}")) --last;
  return in.peek(last).is(";");
}

// A body is read even where its head was wrong, since it may have mistakes of its own.
void read_body(Reader& in) {
  try {
    const auto nested = in.nest();
    statements(in, "the body");
  } catch (const Abandoned&) {
    if (in.is_stopped()) throw;
  }
}

// Goes back over an abandoned form, and gives how many of its braces were open when it failed.
std::size_t open_braces_since(Reader& in, std::size_t start) {
  const std::size_t failed = in.index();
  std::size_t open = 0;
  for (in.rewind(start); in.index() < failed;) {
    const Token& token = in.next();
    if (token.is("{")) ++open;
    if (token.is("}") && open > 0) --open;
  }
  return open;
}

}  // namespace

bool starts_item(Reader& in) {
  const Token& first = in.peek();
  const Token& second = in.peek(1);
  if (first.is("fn") || second.is("fn")) {
    return first.is_any("fn", "pub", "ghost", "pure", "opaque", "spec", "proof", "exec");
  }
  if (!first.starts_line || second.starts_line) return false;
  if (first.is_any("pub", "opaque", "extern")) return second.is_name() || second.is("ghost");
  if (first.is("ghost")) return second.is_any("function", "predicate", "method");
  if (first.is("const")) return second.is_name() && first.indent == 1;
  return second.is_name() &&
         first.is_any("spec", "def", "lemma", "data", "use", "struct", "enum", "datatype", "method",
                      "function", "predicate", "impl", "trait", "open", "closed");
}

void skip_statement(Reader& in, std::size_t start) {
  std::size_t braces = open_braces_since(in, start);
  std::size_t brackets = 0;
  while (!in.at_end() && !starts_item(in)) {
    const Token& token = in.peek();
    if (braces == 0) {
      if (token.is("}")) return;
      if (token.starts_line && starts_statement(token) && in.index() > start) return;
      if (token.is("{") && holds_statements(in)) {
        read_body(in);
        if (!in.at("else")) return;
        continue;
      }
    }
    in.next();
    if (token.is("[")) ++brackets;
    if (token.is("]") && brackets > 0) --brackets;
    if (token.is("{")) ++braces;
    if (token.is("}")) --braces;
    if (braces > 0) continue;
    if (token.is(";") && (brackets == 0 || in.peek().starts_line)) return;
    const bool ends_line =
        in.peek().starts_line && !in.peek().is_any("else", "{", "invariant", "decreases");
    if (token.is("}") && ends_line) return;
    if (token.is(",") && ends_line && starts_arm(in, 0)) return;
  }
}

void skip_item(Reader& in, std::size_t start) {
  std::size_t braces = open_braces_since(in, start);
  if (in.index() == start) in.next();
  while (!in.at_end() && !starts_item(in)) {
    if (braces == 0 && in.at("{") && !in.peek(1).is_any("fn", "pub") && holds_statements(in)) {
      read_body(in);
      continue;
    }
    const Token& token = in.next();
    if (token.is("{")) ++braces;
    if (token.is("}") && braces > 0) --braces;
  }
  in.open_ends.clear();
  // What was left open, such as an `impl`, is closed later, and that is no new mistake.
  in.spare_closers += in.at_end() ? 0 : braces;
}

void fail_unclosed(Reader& in, const Token& brace) {
  const Span opener = in.misaligned ? in.misaligned->first : brace.span;
  Mistake mistake{opener, "this `{` is never closed", "add the missing `}`"};
  if (in.misaligned) mistake.suggestions.push_back(replacing(before(in.misaligned->second), "} "));
  mistake.suggestions.push_back(replacing(in.gap(), "\n}"));
  if (in.peek().indent > 1 && !in.at_end()) mistake.help += "; items don't nest in one another";
  in.fail(std::move(mistake));
}

}  // namespace b17::infix
