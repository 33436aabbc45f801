#include "edits/infix_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "b17/support/digest.hpp"
#include "edits/outline.hpp"
#include "spelling/infix_tokens.hpp"

namespace b17::edits {
namespace {

using Tokens = std::span<const std::string_view>;

bool is_modifier(std::string_view token) {
  return is_one_of(token, "pub", "opaque", "extern", "ghost", "pure");
}

std::string path_at(Tokens tokens, std::size_t at) {
  std::string path(tokens[at]);
  for (; at + 2 < tokens.size() && tokens[at + 1] == "."; at += 2) {
    path.append(".").append(tokens[at + 2]);
  }
  return path;
}

// `KIND NAME`, if the token at `at` is an item's keyword.
std::optional<std::string> item_at(Tokens tokens, std::size_t at) {
  const std::string_view before = at > 0 ? tokens[at - 1] : "";
  // In a broken file, an item that starts a line may follow anything.
  const bool starts_line =
      at > 0 && std::string_view(before.end(), tokens[at].begin()).ends_with('\n');
  if (!infix::is_item_word(starts_line ? "" : before, tokens[at]) || tokens[at] == "module" ||
      at + 1 == tokens.size()) {
    return std::nullopt;
  }
  std::string_view name = tokens[at + 1];
  if (!infix::is_word_character(name.front()) ||
      (tokens[at] != "fn" && is_one_of(name, "as", "in", "is")))
    return std::nullopt;
  if (name.starts_with(infix::kRawPrefix)) name.remove_prefix(infix::kRawPrefix.size());
  if (tokens[at] == "use") return "use " + path_at(tokens, at + 1);
  const bool is_function = tokens[at] == "fn" && is_one_of(before, "ghost", "pure");
  return is_function ? fmt::format("{}-fn {}", before, name)
                     : fmt::format("{} {}", tokens[at], name);
}

// `> >` and `>>` may close the same types, and `> =` and `>=` end the same `let`.
std::string hash_of_tokens(Tokens tokens) {
  std::string line;
  for (const std::string_view token : tokens) {
    if (!line.empty() && token.front() != '>' && token.front() != '=') line += ' ';
    line += token;
  }
  return sha256(line).substr(0, kHashDigits);
}

}  // namespace

bool looks_infix(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first == std::string_view::npos || text[first] == '(') return false;
  const std::vector<std::string_view> tokens = infix::scan_without_comments(text);
  const auto opens_module = [](std::string_view left, std::string_view right) {
    return left == "(" && is_one_of(right, "module", "header");
  };
  return std::ranges::adjacent_find(tokens, opens_module) == tokens.end();
}

std::vector<ItemOutline> infix_items(std::string_view text) {
  const std::vector<std::string_view> tokens = infix::scan_without_comments(text);
  std::vector<ItemOutline> items;
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    auto name = item_at(tokens, at);
    if (!name) continue;
    std::size_t start = at;
    const std::size_t earliest = starts.empty() ? 0 : starts.back() + 1;
    while (start > earliest && is_modifier(tokens[start - 1])) --start;
    starts.push_back(start);
    items.push_back({.name = std::move(*name)});
  }
  starts.push_back(tokens.size());
  std::uint32_t line = 1;
  std::uint32_t counted = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Tokens own = Tokens(tokens).subspan(starts[index], starts[index + 1] - starts[index]);
    ItemOutline& item = items[index];
    item.hash = hash_of_tokens(own);
    item.begin = offset_in(text, own.front());
    item.end = offset_in(text, own.back().substr(own.back().size()));
    line += static_cast<std::uint32_t>(
        std::ranges::count(text.substr(counted, item.begin - counted), '\n'));
    counted = item.begin;
    item.line = line;
  }
  return items;
}

std::string infix_hash(std::string_view text) {
  return hash_of_tokens(infix::scan_without_comments(text));
}

bool names_infix_item(std::string_view target, std::string_view item) {
  const std::size_t space = item.find(' ');
  const std::string_view name = item.substr(space);
  if (!target.ends_with(name)) return false;
  const std::string_view kind = item.substr(0, space);
  std::string asked(
      target.substr(target.starts_with("pub ") && target.size() > name.size() + 3 ? 4 : 0));
  asked.resize(asked.size() - name.size());
  std::ranges::replace(asked, ' ', '-');
  return asked == kind || (kind == "fn" && is_one_of(asked, "spec", "def")) ||
         (asked == "fn" && kind.ends_with("-fn"));
}

std::string_view indentation_at(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::uint32_t past_comment(std::string_view text, std::uint32_t offset) {
  const std::size_t next = text.find_first_not_of(" \t", offset);
  if (next == std::string_view::npos || !text.substr(next).starts_with("//")) return offset;
  return static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", next), text.size()));
}

}  // namespace b17::edits
