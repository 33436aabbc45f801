// Where the tokens of infix text begin and end. It never fails, so it serves text that won't parse.
#pragma once

#include <string_view>
#include <vector>

namespace b17::infix {

inline constexpr std::string_view kRawPrefix = "r#";

constexpr bool is_decimal(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_decimal(c) || c == '_';
}
constexpr bool is_comment(std::string_view token) {
  return token.starts_with("//") || token.starts_with("/*");
}
constexpr bool is_opener(std::string_view token) {
  return token == "(" || token == "[" || token == "{";
}
constexpr bool is_closer(std::string_view token) {
  return token == ")" || token == "]" || token == "}";
}

// Whether the grammar reserves a word.
bool is_keyword(std::string_view word);
// Outside all braces, whether a token is the word that an item's name follows.
bool is_item_word(std::string_view before, std::string_view token);

// Each token is a part of the text. Comments are tokens too.
std::vector<std::string_view> scan(std::string_view text);
std::vector<std::string_view> scan_without_comments(std::string_view text);

}  // namespace b17::infix
