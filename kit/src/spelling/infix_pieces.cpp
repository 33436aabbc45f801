// Names, literals, types, patterns and the other small parts of infix text.
#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "b17/escapes.hpp"
#include "b17/kit/infix_text.hpp"
#include "spelling/infix_tokens.hpp"
#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

// Of `255`, `0xff`, `1_000` or `'a'`; nothing for any other text.
std::optional<Integer> value_of_literal(std::string_view text) {
  if (text.size() > 2 && text.front() == '\'' && text.back() == '\'') {
    const std::string bytes = unescape(text);
    if (bytes.size() != 1) return std::nullopt;
    return Integer(static_cast<unsigned char>(bytes.front()));
  }
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  std::string_view digits = "0123456789";
  if (text.starts_with("0x")) digits = "0123456789abcdef";
  if (text.starts_with("0b")) digits = "01";
  if (digits.size() != 10) text.remove_prefix(2);
  Integer value;
  for (const char c : text) {
    if (c == '_') continue;
    const std::size_t digit =
        digits.find(static_cast<char>(std::tolower(static_cast<unsigned char>(c))));
    if (digit == std::string_view::npos) return std::nullopt;
    value = value * Integer(std::ssize(digits)) + Integer(static_cast<std::int64_t>(digit));
  }
  if (text.empty()) return std::nullopt;
  return is_negative ? -value : value;
}

// What its author wrote for a node, if that was in infix.
std::string_view infix_source_of(const Node& node) {
  const Term origin = node.origin();
  return origin && origin.tree().spelling() == Spelling::Infix ? origin.written() : "";
}

}  // namespace

Node child_of(const Node& node, Kind kind) {
  const auto found = std::ranges::find(node.children(), kind, &Node::kind);
  return found == node.children().end() ? Node() : *found;
}

void Writer::write(const Node& node) {
  switch (describe(node.kind()).category) {
    case Category::Piece:
      return piece(node);
    case Category::Item:
      return item(node, {});
    case Category::Type:
      return type(node);
    case Category::Statement:
      return statement(node);
    case Category::Expression:
      return expression(node);
    case Category::Sugar:
      // Only a parser makes sugar, so its text is at hand.
      out_ += on_one_line(infix_source_of(node));
      return;
  }
}

void Writer::commas(NodeRun nodes) {
  list(nodes, ", ", [this](const Node& node) { write(node); });
}

void Writer::enclosed(std::string_view opener, NodeRun nodes, std::string_view closer) {
  out_ += opener;
  commas(nodes);
  out_ += closer;
}

void Writer::name(const Node& atom) {
  const std::string& text = atom.spelling();
  out_ += infix_source_of(atom) == text ? text : infix_name(text);
}

void Writer::integer(const Node& atom) {
  const std::string_view written = infix_source_of(atom);
  const bool is_respelt = !written.empty() && written != atom.spelling() &&
                          value_of_literal(written) == Integer::parse(atom.spelling());
  out_ += is_respelt ? written : atom.spelling();
}

void Writer::type(const Node& node) {
  const Kind kind = node.kind();
  if (node.is_atom()) return name(node);
  if (kind == Kind::TupleType) return enclosed("(", children_from(node, 1), ")");
  if (kind == Kind::SliceType) return enclosed("[", children_from(node, 1), "]");
  if (kind == Kind::RefType) return enclosed("&", children_from(node, 1), "");
  if (kind == Kind::RefMutType) return enclosed("&mut ", children_from(node, 1), "");
  name(node.children().front());
  enclosed("<", children_from(node, 1), ">");
}

void Writer::pattern(const Node& node) {
  if (node.kind() == Kind::Pattern) name(node.children().front());
  if (node.children().size() > 1) enclosed("(", children_from(node, 1), ")");
}

void Writer::range(const Node& from, const Node& to, bool is_closed) {
  if (from) expression(from, Precedence::BitOr);
  out_ += is_closed ? "..=" : "..";
  if (to) expression(to, Precedence::BitOr);
}

// Before a brace, `map` and `iset` are words of the grammar.
void Writer::open_brace() {
  for (const std::string_view word : {"map", "iset"}) {
    if (!out_.ends_with(word)) continue;
    const std::size_t start = out_.size() - word.size();
    const bool is_whole =
        start == 0 || (!is_word_character(out_[start - 1]) && out_[start - 1] != '#');
    if (is_whole) out_.insert(start, kRawPrefix);
  }
  out_ += out_.empty() ? "{" : " {";
}

void Writer::piece(const Node& node) {
  if (node.kind() == Kind::Name) return name(node);
  if (node.is_atom()) {
    out_ += node.spelling();
    return;
  }
  const Nodes& parts = node.children();
  const auto pair = [&](const Node& left, std::string_view between, const Node& right) {
    write(left);
    out_ += between;
    write(right);
  };
  switch (node.kind()) {
    case Kind::Module:
      header(node);
      if (parts.size() > 3) out_ += ' ';
      return items(children_from(node, 3), " ");
    case Kind::Use:
      return use(node);
    case Kind::Header:
      return list(children_from(node, 1), " ", [this](const Node& field) { write(field); });
    case Kind::List:
      return commas(parts);
    case Kind::Binding:
      if (parts[1].kind() == Kind::InferredType) return write(parts[0]);
      return pair(parts[0], ": ", parts[1]);
    case Kind::Params:
    case Kind::Returns:
      return enclosed("(", children_from(node, 1), ")");
    case Kind::Generics:
      return enclosed("<", children_from(node, 1), ">");
    case Kind::Generic:
      name(parts[0]);
      out_ += ": ";
      return list(children_from(node, 1), " + ", [this](const Node& bound) { write(bound); });
    case Kind::Body:
      if (parts.size() != 2 || is_statement(parts[1].kind())) return block(children_from(node, 1));
      open_brace();
      return enclosed(" ", children_from(node, 1), " }");
    case Kind::Constructor:
      name(parts[0]);
      if (parts.size() > 1) enclosed("(", children_from(node, 1), ")");
      return;
    case Kind::Pattern:
    case Kind::TuplePattern:
      return pattern(node);
    case Kind::Case:
      return is_statement(parts[2].kind()) ? arm(node) : pair(parts[1], " => ", parts[2]);
    case Kind::MapEntry:
      return pair(parts[0], " => ", parts[1]);
    case Kind::Fn:
      return pair(parts[2], " for ", parts[1]);
    case Kind::Range:
    case Kind::ClosedRange:
      return range(parts[1], parts[2], node.kind() == Kind::ClosedRange);
    default:
      break;
  }
  // A clause: its word, then its parts.
  out_ += parts[0].spelling();
  if (parts.size() == 1) return;
  const bool is_lexicographic = node.kind() == Kind::Decreases && parts[1].kind() == Kind::Tuple;
  enclosed(" ", children_from(is_lexicographic ? parts[1] : node, 1), "");
}

}  // namespace b17::infix
