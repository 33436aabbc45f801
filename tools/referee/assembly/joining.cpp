#include "assembly/joining.hpp"

#include <algorithm>
#include <cstddef>

#include "b17/kit/scanner.hpp"
#include "b17/views.hpp"

namespace b17::referee {

bool is_whole_module(std::string_view submission) {
  Scanner scanner(submission);
  if (scanner.next().shape != Lexeme::Shape::Open) return false;
  const Lexeme word = scanner.next();
  return submission.substr(word.begin, word.end - word.begin) == keyword(Kind::Module) &&
         word.end < submission.size() && is_separator(submission[word.end]);
}

std::string opening_of(const Tree& task, const std::vector<Term>& left_out) {
  std::string text = task.source()->text.substr(0, task.root().span().end - 1);
  const auto is_ink = [](char byte) { return byte != '\n'; };
  for (const Term item : left_out) {
    std::replace_if(text.begin() + item.span().begin, text.begin() + item.span().end, is_ink, ' ');
  }
  return text + '\n';
}

std::optional<std::uint32_t> line_of_early_close(std::string_view items) {
  std::size_t depth = 0;
  for (Scanner scanner(items);;) {
    const Lexeme token = scanner.next();
    // After a string that is left open, there is no telling which parentheses are text.
    if (is_one_of(token.shape, Lexeme::Shape::End, Lexeme::Shape::UnclosedString))
      return std::nullopt;
    if (token.shape == Lexeme::Shape::Open) ++depth;
    if (token.shape == Lexeme::Shape::Close && depth-- == 0) {
      return static_cast<std::uint32_t>(1 + std::ranges::count(items.substr(0, token.begin), '\n'));
    }
  }
}

ItemIndex::ItemIndex(const Tree& tree) {
  for (const Term item : view::Module(tree.root()).items) {
    items_.emplace(std::pair(keyword(item.kind()), view::Item(item).name.text()), item);
  }
}

Term ItemIndex::twin_of(Term item) const {
  const auto found = items_.find({keyword(item.kind()), view::Item(item).name.text()});
  return found == items_.end() ? Term() : found->second;
}

}  // namespace b17::referee
