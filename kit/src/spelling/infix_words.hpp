// The tokens of well-formed infix text, with what a layout needs to know of each.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace b17::infix {

struct Comment {
  std::string_view text;
  bool follows_blank_line = false;
};

struct Word {
  std::string_view text;
  std::vector<Comment> above = {};            // on lines of their own
  std::vector<std::string_view> beside = {};  // after it, on its line
  bool starts_line = false;
  bool follows_blank_line = false;
  bool follows_space = false;   // when it is not first on a line
  bool is_in_type = false;      // an angle bracket around type arguments, or a `+` between bounds
  bool is_in_sequence = false;  // directly within `[` and `]`
  bool is_prefix = false;
  std::size_t partner = 0;  // the bracket that closes this one, or else its own index
};

// The words [first, last).
struct Run {
  std::size_t first = 0;
  std::size_t last = 0;
  bool empty() const { return first >= last; }
};

class Words {
 public:
  explicit Words(std::string_view text);

  // One more word, with no text, holds the comments at the end.
  const Word& operator[](std::size_t index) const { return words_[index]; }
  Run all() const { return {0, words_.size() - 1}; }
  bool is(std::size_t index, std::initializer_list<std::string_view> texts) const;
  bool ends_operand(std::size_t index) const;
  bool starts_clause(std::size_t index) const;
  // The brace of `iset{…}` or `map{…}`.
  bool opens_literal(std::size_t index) const;

  // What follows the word at `index`, or the brackets, the `if` or the `match` that it starts.
  std::size_t skip(std::size_t index) const;
  // The first `{` from `run.first` on that no expression owns, or the first `;`, or `run.last`.
  std::size_t end_of_head(Run run) const;
  // Where the item or statement that starts a run ends.
  std::size_t end_of_unit(Run run) const;
  // What follows the words that open a statement, so that its `if` isn't taken for an expression.
  std::size_t after_keywords(std::size_t index) const;

 private:
  void read(std::string_view text);
  void pair_brackets();
  void space();
  bool needs_space(std::size_t index) const;

  std::vector<Word> words_;
};

}  // namespace b17::infix
