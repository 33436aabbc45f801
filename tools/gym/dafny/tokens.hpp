// Just enough of Dafny's lexical rules to tell what a reply holds.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace b17::gym::dafny {

// A word, a number, or any one other character.
struct Token {
  std::string_view text;
  std::size_t offset = 0;
  int depth = 0;  // how many braces enclose it; a brace doesn't enclose itself

  std::size_t end() const { return offset + text.size(); }
};

// With spaces in place of comments. Dafny is given this text, so the two can't disagree on where
// a comment ends.
std::string without_comments(std::string_view code);

std::vector<Token> tokens_of(std::string_view code);

}  // namespace b17::gym::dafny
