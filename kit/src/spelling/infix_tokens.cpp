#include "spelling/infix_tokens.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "b17/kit/infix_keywords.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/text.hpp"

namespace b17::infix {
namespace {

// Longest first.
constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"<==>", "==>", "<<=", ">>=", "..=", "+%=", "-%=", "*%=", "==", "!=", "<=",
     ">=",   "&&",  "||",  "<<",  ">>",  "+%",  "-%",  "*%",  "++", "+=", "-=",
     "*=",   "/=",  "%=",  "&=",  "|=",  "^=",  "->",  "=>",  "::", ":=", ".."});

std::size_t quoted_length(std::string_view rest) {
  for (std::size_t at = 1; at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] == rest.front()) return at + 1;
    if (rest[at] == '\\') ++at;
    // No character literal is longer, so a stray apostrophe hides nothing.
    if (rest.front() == '\'' && at > std::string_view(R"('\xff)").size()) return 1;
  }
  return rest.front() == '"' ? std::min(rest.find('\n'), rest.size()) : 1;
}

std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("//")) return rest.substr(0, rest.find('\n')).find_last_not_of(" \t\r") + 1;
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.front() == '"' || rest.front() == '\'') return quoted_length(rest);
  if (rest.starts_with("as%")) return 3;
  std::size_t length = rest.starts_with(kRawPrefix) ? kRawPrefix.size() : 0;
  while (length < rest.size() && is_word_character(rest[length])) ++length;
  if (length > 0) return length;
  for (const std::string_view symbol : kLongSymbols) {
    if (symbol.front() == rest.front() && rest.starts_with(symbol)) return symbol.size();
  }
  for (length = 1; length < rest.size() && !is_lead(rest[length]);) ++length;
  return length;
}

}  // namespace

bool is_keyword(std::string_view word) { return std::ranges::binary_search(kInfixKeywords, word); }

bool is_item_word(std::string_view before, std::string_view token) {
  return token == "fn" ||
         (is_one_of(token, "spec", "def", "lemma", "data", "const", "use", "module") &&
          is_one_of(before, "", ";", "}", "pub", "opaque", "extern"));
}

std::vector<std::string_view> scan(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (text = without_byte_order_mark(text); !text.empty();) {
    const bool is_blank = is_separator(text.front());
    const std::size_t length = is_blank ? 1 : token_length(text);
    if (!is_blank) tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

std::vector<std::string_view> scan_without_comments(std::string_view text) {
  std::vector<std::string_view> tokens = scan(text);
  std::erase_if(tokens, is_comment);
  return tokens;
}

}  // namespace b17::infix

namespace b17 {

std::string infix_name(std::string_view name) {
  std::vector<std::string> parts = split(name, '.');
  for (std::string& part : parts) {
    if (infix::is_keyword(part)) part.insert(0, infix::kRawPrefix);
  }
  return join(parts, ".");
}

std::size_t count_infix_comments(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(infix::scan(text), infix::is_comment));
}

}  // namespace b17
