#include "dafny/tokens.hpp"

namespace b17::gym::dafny {
namespace {

bool begins_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

bool continues_word(char letter) { return begins_word(letter) || letter == '\'' || letter == '?'; }

}  // namespace

std::string without_comments(std::string_view code) {
  std::string clean;
  std::size_t nesting = 0;
  bool to_line_end = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view pair = code.substr(at, 2);
    if (!to_line_end && (pair == "/*" || (pair == "*/" && nesting > 0))) {
      nesting = pair == "/*" ? nesting + 1 : nesting - 1;
      clean += "  ";
      ++at;
      continue;
    }
    if (pair == "//" && nesting == 0) to_line_end = true;
    if (code[at] == '\n') to_line_end = false;
    const bool hidden = to_line_end || nesting > 0 || code[at] == '\r';
    clean += hidden && code[at] != '\n' ? ' ' : code[at];
  }
  return clean;
}

std::vector<Token> tokens_of(std::string_view code) {
  std::vector<Token> tokens;
  int depth = 0;
  for (std::size_t at = 0; at < code.size();) {
    const char first = code[at];
    std::size_t end = at + 1;
    while (begins_word(first) && end < code.size() && continues_word(code[end])) ++end;
    if (first == '}') --depth;
    if (first != ' ' && first != '\t' && first != '\n') {
      tokens.push_back({code.substr(at, end - at), at, depth});
    }
    if (first == '{') ++depth;
    at = end;
  }
  return tokens;
}

}  // namespace b17::gym::dafny
