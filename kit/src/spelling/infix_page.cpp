#include "spelling/infix_page.hpp"

#include "b17/kit/infix_text.hpp"
#include "b17/support/unicode.hpp"

namespace b17::infix {

Page::Page(const Words& words, std::size_t indent)
    : words_(words), widths_{0}, breaks_{0}, indent_(indent), column_(indent) {
  for (std::size_t at = 0; at < words.all().last; ++at) {
    widths_.push_back(widths_.back() + width_of(words[at].text) +
                      (words[at].follows_space ? 1 : 0));
    breaks_.push_back(breaks_.back() + (must_break_before(at) ? 1 : 0));
  }
}

bool Page::must_break_before(std::size_t index) const {
  if (index == 0) return false;
  if (!words_[index].above.empty() || !words_[index - 1].beside.empty()) return true;
  const bool opens_block =
      words_.is(index - 1, {"{"}) && !words_.is(index, {"}"}) && !words_.opens_literal(index - 1);
  return words_[index].starts_line && (opens_block || words_.starts_clause(index));
}

bool Page::fits(Run run, std::size_t tail) const {
  if (run.empty()) return true;
  if (is_breaking_) return fits_at(indent_, run, tail);
  if (ends_in_comment_ || !words_[run.first].above.empty()) return false;
  return fits_at(column_ + (words_[run.first].follows_space ? 1 : 0), run, tail);
}

bool Page::fits_at(std::size_t column, Run run, std::size_t tail) const {
  if (run.empty()) return true;
  const std::size_t width =
      widths_[run.last] - widths_[run.first + 1] + width_of(words_[run.first].text);
  return breaks_[run.last] == breaks_[run.first + 1] && column + width + tail <= kLineWidth;
}

void Page::break_line(std::size_t indent, bool allows_blank_line) {
  is_breaking_ = true;
  indent_ = indent;
  allows_blank_line_ = allows_blank_line;
}

void Page::start_line(bool is_after_blank_line) {
  if (!is_breaking_) break_line(indent_ + kIndentStep);
  if (!text_.empty())
    text_.append(is_after_blank_line && allows_blank_line_ ? 2 : 1, '\n').append(indent_, ' ');
  column_ = indent_;
  is_breaking_ = false;
  ends_in_comment_ = false;
}

void Page::put_comments(std::size_t index) {
  if (index < commented_) return;
  commented_ = index + 1;
  for (const Comment& comment : words_[index].above) {
    start_line(comment.follows_blank_line);
    text_ += comment.text;
    break_line(indent_, true);
  }
}

void Page::put(Run run) {
  for (std::size_t at = run.first; at < run.last; ++at) {
    const Word& word = words_[at];
    put_comments(at);
    if (is_breaking_ || ends_in_comment_) {
      start_line(word.follows_blank_line);
    } else if (word.follows_space) {
      text_ += ' ';
      ++column_;
    }
    text_ += word.text;
    column_ += width_of(word.text);
    for (const std::string_view comment : word.beside) text_.append("  ").append(comment);
    ends_in_comment_ = !word.beside.empty();
  }
}

}  // namespace b17::infix
