// The lines that a layout fills with words. Wherever a comment stands, it gets the breaks it needs.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "spelling/infix_words.hpp"

namespace b17::infix {

inline constexpr std::size_t kIndentStep = 2;

class Page {
 public:
  Page(const Words& words, std::size_t indent);

  std::string text() && { return std::move(text_); }
  // Of the line that the next word goes on.
  std::size_t indent() const { return indent_; }

  // Whether a run can go on this line, or on a new one, with `tail` columns to spare.
  bool fits(Run run, std::size_t tail = 0) const;
  bool fits_at(std::size_t column, Run run, std::size_t tail = 0) const;

  void put(Run run);
  void put(std::size_t index) { put({index, index + 1}); }
  // The next word starts a line. A blank line before it is kept only if that is allowed.
  void break_line(std::size_t indent, bool allows_blank_line = false);
  // The comments above a word, ahead of the word itself.
  void put_comments(std::size_t index);

 private:
  void start_line(bool is_after_blank_line);
  bool must_break_before(std::size_t index) const;

  const Words& words_;
  // Running totals over the words: their columns, and the breaks that must come before them.
  std::vector<std::size_t> widths_;
  std::vector<std::size_t> breaks_;
  std::string text_;
  std::size_t indent_;
  std::size_t column_;
  std::size_t commented_ = 0;  // the comments above earlier words are written
  bool is_breaking_ = true;
  bool allows_blank_line_ = false;
  bool ends_in_comment_ = false;
};

}  // namespace b17::infix
