#include "formatting/layout.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "b17/views.hpp"
#include "grammar/grammar.hpp"
#include "reading/characters.hpp"

namespace b17::parser {
namespace {

constexpr std::size_t kStep = 2;
// Further right than this, lining operands up costs more room than it is worth.
constexpr std::size_t kLastAlignedColumn = 48;

// Forms that take several lines however short they are.
bool always_breaks(Term term) {
  switch (term.kind()) {
    case Kind::Module:
    case Kind::Header:
    case Kind::Spec:
    case Kind::Def:
    case Kind::While:
    case Kind::For:
    case Kind::ForEach:
    case Kind::MatchStmt:
      return true;
    case Kind::Body:
    case Kind::Block:
      return term.size() > 2;
    default:
      return false;
  }
}

// How many children, the head included, stay on the first line of a form that is broken.
std::size_t leading_children(Term term) {
  switch (term.kind()) {
    case Kind::GhostFn:
    case Kind::ForEach:
      return 4;
    case Kind::Data:
    case Kind::Let:
    case Kind::LetMut:
    case Kind::GhostLet:
    case Kind::GhostLetMut:
    case Kind::SetIdx:
    case Kind::For:
    case Kind::Unpack:
    case Kind::GhostUnpack:
      return 3;
    case Kind::Module:
    case Kind::Spec:
    case Kind::Def:
    case Kind::Lemma:
    case Kind::HeaderField:
    case Kind::LetCall:
    case Kind::LetMutCall:
    case Kind::Call:
    case Kind::Set:
    case Kind::GhostSet:
    case Kind::Push:
    case Kind::IfStmt:
    case Kind::If:
    case Kind::While:
    case Kind::MatchStmt:
    case Kind::Match:
    case Kind::Case:
    case Kind::ForallStmt:
    case Kind::Obtain:
    case Kind::Forall:
    case Kind::Exists:
    case Kind::IsetOf:
    case Kind::SeqBuild:
    case Kind::Fn:
    case Kind::Is:
    case Kind::GhostIf:
    case Kind::AssertBy:
    case Kind::SeqOver:
      return 2;
    default:
      return 1;
  }
}

// Children that run on like words in a paragraph.
bool is_filled(Term term) {
  if (term.kind() == Kind::Params || term.kind() == Kind::Returns || term.kind() == Kind::List) {
    return true;
  }
  return std::ranges::all_of(term.children(), &Term::is_atom);
}

// `(invariant (forall (...)` shares a line, which saves a level for the longest formulas.
bool hugs_quantifier(Term term) {
  return (term.kind() == Kind::Invariant || term.kind() == Kind::Assert) &&
         is_one_of(view::Unary(term).operand.kind(), Kind::Forall, Kind::Exists);
}

// Takes the term's width on one line out of `room`; false if it doesn't fit or must break.
bool take_room(Term term, std::size_t& room) {
  const std::size_t own =
      term.is_atom() ? width_of(print(term)) : std::max<std::size_t>(term.size(), 1) + 1;
  if (own > room || always_breaks(term)) return false;
  room -= own;
  return std::ranges::all_of(term.children(), [&](Term child) { return take_room(child, room); });
}

class Layout {
 public:
  explicit Layout(std::size_t column) : column_(column) {}

  std::string text() && { return std::move(text_); }

  // Broken lines are indented from `margin`, and `closers` parentheses follow the term.
  void put(Term term, std::size_t margin, std::size_t closers) {
    if (term.size() == 0 || fits(term, column_, closers)) {
      put_flat(term);
      return;
    }
    write("(");
    if (hugs_quantifier(term)) {
      put_flat(term.head());
      write(" ");
      put(view::Unary(term).operand, margin, closers + 1);
    } else {
      put_children(term, margin, closers + 1);
    }
    write(")");
  }

 private:
  static bool fits(Term term, std::size_t column, std::size_t closers) {
    std::size_t room = kLineWidth - std::min(kLineWidth, column + closers);
    return take_room(term, room);
  }

  void put_children(Term term, std::size_t margin, std::size_t closers) {
    const std::string_view head = head_of(term);
    const bool aligned = is_binary_operator(head) && column_ <= kLastAlignedColumn;
    const bool filled = is_filled(term);
    const std::size_t leading = aligned ? 2 : leading_children(term);
    std::size_t indent = aligned ? column_ + head.size() + 1 : margin + kStep;
    if (head.empty()) indent = column_;

    for (std::size_t i = 0; i < term.size(); ++i) {
      const Term child = term[i];
      const std::size_t after = i + 1 == term.size() ? closers : 0;
      if (i > 0) {
        const bool may_break_within = !child.is_atom() && !is_type(child.kind());
        const bool stays = (i < leading && (may_break_within || i == 1)) ||
                           ((i < leading || filled) && fits(child, column_ + 1, after));
        stays ? write(" ") : start_line(indent);
      }
      put(child, column_, after);
    }
  }

  void put_flat(Term term) {
    if (term.is_atom()) {
      write(print(term));
      return;
    }
    write("(");
    for (std::size_t i = 0; i < term.size(); ++i) {
      if (i > 0) write(" ");
      put_flat(term[i]);
    }
    write(")");
  }

  void write(std::string_view piece) {
    text_ += piece;
    column_ += width_of(piece);
  }

  void start_line(std::size_t indent) {
    text_ += '\n';
    text_.append(indent, ' ');
    column_ = indent;
  }

  std::string text_;
  std::size_t column_;
};

}  // namespace

std::string lay_out(Term term, std::size_t indent) {
  Layout layout(indent);
  layout.put(term, indent, 0);
  return std::move(layout).text();
}

}  // namespace b17::parser
