#include "dafny/bans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "b17/support/text.hpp"

namespace b17::gym::dafny {
namespace {

// Besides the unproved claims, whatever opens another scope or declares a type: a name could then
// mean something else, and B17-0 has none of that either.
constexpr auto kWords = std::to_array<std::string_view>(
    {"assume",   "free",       "expect", "include", "import",   "module",      "export",
     "abstract", "refines",    "class",  "trait",   "iterator", "type",        "newtype",
     "datatype", "codatatype", "const",  "colemma", "comethod", "copredicate", "inductive"});
// These steer the prover, and grant nothing.
constexpr auto kHints = std::to_array<std::string_view>(
    {"trigger", "induction", "fuel", "opaque", "nowarn", "autotriggers", "matchinglooprewrite"});
// No quotes, so no string can hide code; and no `#`, which starts Dafny's own preprocessor.
constexpr std::string_view kPunctuation = "(){}[]<>=!&|+-*/%,.:;?";

// Dafny reads `1assume` as two tokens.
bool is_plain_number(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  return text.find_first_not_of(is_hex ? "0123456789abcdefABCDEF_" : "0123456789_",
                                is_hex ? 2 : 0) == std::string_view::npos;
}

std::optional<std::string> ban_at(const std::vector<Token>& tokens, std::size_t at) {
  const auto ahead = [&](std::size_t count) {
    return at + count < tokens.size() ? tokens[at + count].text : "";
  };
  const std::string_view text = ahead(0);
  const auto first = static_cast<unsigned char>(text.front());
  if (first < ' ' || first > '~') return "a character that is not printable ASCII";
  if (text == "{" && ahead(1) == ":" && std::ranges::count(kHints, ahead(2)) == 0) {
    return fmt::format("the attribute `{{:{}}}`", shorten(ahead(2), 40));
  }
  if (text == "decreases" && ahead(1) == "*") return "`decreases *`";
  if (text == "." && ahead(1) == "." && ahead(2) == ".") return "`...`";
  const bool is_word = std::isalnum(first) != 0 || first == '_';
  const bool is_banned = is_word ? std::ranges::count(kWords, text) > 0 ||
                                       (std::isdigit(first) != 0 && !is_plain_number(text))
                                 : kPunctuation.find(text) == std::string_view::npos;
  if (is_banned) return fmt::format("`{}`", shorten(text, 40));
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_banned(const std::vector<Token>& tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (auto ban = ban_at(tokens, at)) return ban;
  }
  return std::nullopt;
}

std::string describe_bans() {
  return fmt::format(
      "Banned: the words {}; `decreases *`; strings and characters; any attribute but {}; and any "
      "method, lemma, function, loop or `forall` statement with no body.",
      fmt::join(kWords, ", "), fmt::join(kHints, ", "));
}

}  // namespace b17::gym::dafny
