#include "names/words.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>

namespace b17::lsp {
namespace {

bool is_name_byte(char c, bool is_infix) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (!is_infix && c == '-');
}

}  // namespace

Word::Word(const Source& source, std::uint32_t offset) : extent{offset, offset} {
  const std::string_view text = source.text;
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  while (extent.begin > 0 && is_name_byte(text[extent.begin - 1], is_infix)) --extent.begin;
  while (extent.end < text.size() && is_name_byte(text[extent.end], is_infix)) ++extent.end;
  std::string_view before = text.substr(0, extent.begin);
  follows_dot = before.ends_with('.') && !before.ends_with("..");
  if (!follows_dot) return;
  before.remove_suffix(1);
  std::size_t start = before.size();
  while (start > 0 && (is_name_byte(before[start - 1], is_infix) || before[start - 1] == '.'))
    --start;
  qualifier = before.substr(start);
  if (const std::size_t range = qualifier.rfind(".."); range != std::string_view::npos) {
    qualifier.remove_prefix(range + 2);
  }
}

std::vector<Extent> words_in(const Source& source, Extent extent) {
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  std::vector<Extent> words;
  for (std::uint32_t at = extent.begin; at < extent.end; ++at) {
    const std::uint32_t begin = at;
    while (at < extent.end && is_name_byte(source.text[at], is_infix)) ++at;
    if (at > begin) words.push_back({begin, at});
  }
  return words;
}

bool is_in_prose(const Source& source, std::uint32_t offset) {
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  std::string_view line = std::string_view(source.text).substr(0, offset);
  line.remove_prefix(line.rfind('\n') + 1);
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (is_infix && line.substr(at).starts_with("//")) {
      return true;
    } else if (c == '"' || (is_infix && c == '\'')) {
      quote = c;
    }
  }
  return quote != 0;
}

std::string_view name_in(const ItemOutline& item) {
  return std::string_view(item.name).substr(item.name.find(' ') + 1);
}

Extent name_extent(const ItemOutline& item, const Source& source) {
  const std::string_view name = name_in(item);
  for (std::size_t at = source.text.find(name, item.begin); at < item.end;
       at = source.text.find(name, at + 1)) {
    const Extent extent = Word(source, static_cast<std::uint32_t>(at)).extent;
    if (extent.of(source.text) == name) return extent;
  }
  return {item.begin, item.begin};
}

std::optional<ItemOutline> item_around(const Source& source, std::uint32_t offset) {
  const std::vector<ItemOutline> items = outline_items(source.text);
  const auto next = std::ranges::upper_bound(items, offset, {}, &ItemOutline::begin);
  if (next == items.begin()) return std::nullopt;
  return *(next - 1);
}

}  // namespace b17::lsp
