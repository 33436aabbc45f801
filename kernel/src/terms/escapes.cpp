#include "b17/escapes.hpp"

#include <fmt/format.h>

#include <charconv>
#include <unordered_map>

#include "b17/support/unicode.hpp"

namespace b17 {
namespace {

// The letter after a backslash, and the byte that the two stand for.
constexpr std::string_view kEscapeLetters = "nrt0\"\\";
constexpr std::string_view kEscapedBytes{"\n\r\t\0\"\\", kEscapeLetters.size()};

// Each word, with the oldest subset that reserves it.
std::unordered_map<std::string_view, Subset> reserved_words() {
  std::unordered_map<std::string_view, Subset> words;
  for (const std::string_view word : {"purpose", "invariants", "failures", "alloc", "io"}) {
    words.emplace(word, Subset::Zero);
  }
  for (const Subset subset : {Subset::Zero, Subset::One}) {
    for (const KindInfo& row : kKinds) {
      if (!row.keyword.empty() && has_feature(subset, row.feature)) {
        words.emplace(row.keyword, subset);
      }
    }
  }
  return words;
}

}  // namespace

bool is_reserved_word(std::string_view word, Subset subset) {
  static const auto kWords = reserved_words();
  const auto found = kWords.find(word);
  return found != kWords.end() && found->second <= subset;
}

bool needs_bars(Kind kind, std::string_view text, Subset subset) {
  return subset == Subset::Two && is_one_of(kind, Kind::Name, Kind::Variable, Kind::NamedType) &&
         (text == keyword(Kind::Wildcard) || is_reserved_word(text, subset));
}

std::string_view current_text(Term atom) {
  if (atom.kind() != Kind::Word) return atom.text();
  const Term form = atom.parent();
  const bool may_differ = form && is_one_of(form.kind(), Kind::Lookup, Kind::Update);
  return may_differ ? keyword(form.kind()) : atom.text();
}

std::string unescape(std::string_view literal) {
  std::string content;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] != '\\') {
      content += literal[at];
    } else if (literal[++at] == 'x') {
      const std::string_view digits = literal.substr(at + 1, 2);
      unsigned byte = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
      content += static_cast<char>(byte);
      at += digits.size();
    } else {
      const std::size_t letter = kEscapeLetters.find(literal[at]);
      content += letter == std::string_view::npos ? literal[at] : kEscapedBytes[letter];
    }
  }
  return content;
}

std::string string_value(Term literal) { return unescape(literal.text()); }

std::string string_literal(std::string_view content) {
  std::string text = "\"";
  while (!content.empty()) {
    const auto character = first_character(content);
    const std::size_t bytes = character ? character->bytes : 1;
    if (const std::size_t letter = kEscapedBytes.find(content.front());
        letter != std::string_view::npos) {
      text += {'\\', kEscapeLetters[letter]};
    } else if (!character || character->code < 0x20 || character->code == 0x7F) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(content.front()));
    } else {
      text += content.substr(0, bytes);
    }
    content.remove_prefix(bytes);
  }
  return text + '"';
}

}  // namespace b17
