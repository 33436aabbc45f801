#include "reading/reader.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "b17/escapes.hpp"
#include "reading/characters.hpp"
#include "reading/lexer.hpp"

namespace b17::parser {
namespace {

class Reader {
 public:
  Reader(Tree& tree, Mistakes& mistakes)
      : tree_(tree), mistakes_(mistakes), lexer_(tree.source()->text, mistakes, tree.subset()) {}

  Reading run() {
    for (;;) {
      const Token token = lexer_.next();
      if (token.kind == TokenKind::Failed) return {Shape::Failed, {}};
      if (token.kind == TokenKind::End) return outcome(token.span);
      if (open_.empty() && token.kind == TokenKind::Close) return {Shape::Overclosed, token.span};
      if (open_.empty() && !pending_.empty() && !second_) second_ = token.span;
      if (!add(token)) return {Shape::Failed, {}};
    }
  }

 private:
  struct OpenList {
    Span parenthesis;
    std::size_t first_child = 0;  // in `pending_`
  };

  bool add(const Token& token) {
    if (token.kind == TokenKind::Open) return open_list(token.span);
    if (token.kind == TokenKind::Close) {
      close_list(token.span);
    } else {
      pending_.push_back(add_atom(token));
    }
    return true;
  }

  // In B17-2 a name or a string has several spellings, of which the tree keeps one.
  TermId add_atom(const Token& token) {
    const Kind kind = token.kind == TokenKind::String ? Kind::String : Kind::Word;
    if (tree_.subset() == Subset::Two) {
      const std::string_view text =
          std::string_view(tree_.source()->text)
              .substr(token.span.begin, token.span.end - token.span.begin);
      if (text.starts_with('"') && text.find('\\') != std::string_view::npos) {
        return tree_.add_atom(kind, token.span, string_literal(unescape(text)));
      }
      if (is_barred(text)) {
        return tree_.add_atom(Kind::Name, token.span, std::string(text.substr(1, text.size() - 2)));
      }
    }
    return tree_.add_atom(kind, token.span);
  }

  bool open_list(const Span& parenthesis) {
    if (open_.size() == kMaxDepth) {
      mistakes_.add({parenthesis,
                     fmt::format("parentheses nest deeper than the limit of {}", kMaxDepth),
                     "give an inner part a name of its own, with a `let` or a ghost-fn"});
      return false;
    }
    open_.push_back({parenthesis, pending_.size()});
    return true;
  }

  void close_list(const Span& parenthesis) {
    const OpenList list = open_.back();
    open_.pop_back();
    const Span span{list.parenthesis.begin, parenthesis.end, list.parenthesis.position};
    const TermId id =
        tree_.add_list(Kind::List, span, std::span(pending_).subspan(list.first_child));
    pending_.resize(list.first_child);
    pending_.push_back(id);
  }

  Reading outcome(const Span& end) const {
    if (!open_.empty()) return {Shape::Unclosed, open_.back().parenthesis};
    if (second_) return {Shape::Several, *second_};
    return {pending_.empty() ? Shape::Empty : Shape::Whole, end};
  }

  Tree& tree_;
  Mistakes& mistakes_;
  Lexer lexer_;
  std::vector<OpenList> open_;
  std::vector<TermId> pending_;  // terms whose parent is not closed yet
  std::optional<Span> second_;
};

}  // namespace

Reading read(Tree& tree, Mistakes& mistakes) { return Reader(tree, mistakes).run(); }

}  // namespace b17::parser
