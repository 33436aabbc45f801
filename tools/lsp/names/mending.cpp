#include "names/mending.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/edits.hpp"

namespace b17::lsp {
namespace {

constexpr int kMostRounds = 8;

void blank(std::string& text, std::size_t begin, std::size_t end, std::string_view kept = "\r\n") {
  for (std::size_t at = begin; at < std::min(end, text.size()); ++at) {
    if (kept.find(text[at]) == std::string_view::npos) text[at] = ' ';
  }
}

// Its braces stay, as a block is a statement.
void blank_line(std::string& text, std::size_t offset) {
  const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  blank(text, begin, text.find('\n', begin), "{}\r");
}

// What may take the place of a half-typed statement or clause: nothing, a value, the end of the
// block that it is in, or the body or the `;` that its item still lacks.
constexpr auto kFillers = std::to_array<std::string_view>({"", "0", "}", "{}", ";"});

// The part of a line between braces and semicolons. So what the line has declared before it stays.
void blank_statement(std::string& text, std::size_t offset, std::string_view filler) {
  constexpr std::string_view kBounds = "{};\r\n";
  if (offset > text.size()) return;
  const std::size_t begin = offset == 0 ? 0 : text.find_last_of(kBounds, offset - 1) + 1;
  std::size_t end = std::min(text.find_first_of(kBounds, offset), text.size());
  if (end < text.size() && text[end] == ';') ++end;
  blank(text, begin, end);
  if (filler.size() > end - begin) return;
  // A block closes as late as it can, so that its variables are still in scope at the cursor.
  text.replace(filler == "}" ? end - 1 : begin, filler.size(), filler);
}

// The body of an infix function goes first, so that its signature has a chance to stay.
void blank_item(std::string& text, const ItemOutline& item, bool is_infix) {
  const std::string before = text;
  const std::string_view empty_body = item.name.find("-fn ") == std::string::npos ? "{}" : "{0}";
  const std::size_t body = is_infix ? text.find('{', item.begin) : std::string::npos;
  if (body < item.end && body + empty_body.size() <= text.size()) {
    blank(text, body, item.end);
    text.replace(body, empty_body.size(), empty_body);
  }
  if (text == before) blank(text, item.begin, item.end);
  // A file that breaks off in its last item lacks the module's own parenthesis too.
  if (!is_infix && text.find(')', item.end) == std::string::npos) text[item.begin] = ')';
}

std::string without_blamed_items(const Source& source, const Diagnostics& errors) {
  const std::vector<ItemOutline> items = outline_items(source.text);
  std::set<const ItemOutline*> blamed;
  for (const Diagnostic& error : errors) {
    // An error at an item's first token means that the one before is unfinished.
    const auto next = std::ranges::lower_bound(items, error.span.begin, {}, &ItemOutline::begin);
    if (next != items.begin()) blamed.insert(&*(next - 1));
  }
  std::string text = source.text;
  for (const ItemOutline* item : blamed)
    blank_item(text, *item, spelling_of(source) == Spelling::Infix);
  // What is left may lie outside all items.
  if (text == source.text) {
    for (const Diagnostic& error : errors) blank_line(text, error.span.begin);
  }
  return text;
}

}  // namespace

TreePtr parse_mended(const Parser& parser, const SourcePtr& source, Subset subset,
                     const std::vector<std::uint32_t>& likely) {
  Parsed parsed = parser.parse(source, subset);
  if (parsed.tree || source->text.size() > kMaxSourceBytes) return parsed.tree;
  const auto with_text = [&](const std::string& text) {
    return make_source(source->name, text, source->package);
  };

  if (spelling_of(*source) == Spelling::Infix) {
    std::vector<std::vector<std::size_t>> suspects;
    suspects.reserve(likely.size() + 2);
    for (const std::uint32_t offset : likely) suspects.push_back({offset});
    std::vector<std::size_t> at_errors;
    std::vector<std::size_t> before_errors;
    for (const Diagnostic& error : parsed.diagnostics) {
      at_errors.push_back(error.span.begin);
      before_errors.push_back(
          source->text.find_last_not_of(" \t\r\n", std::max(error.span.begin, 1U) - 1));
    }
    suspects.push_back(before_errors);
    suspects.push_back(at_errors);
    for (const std::vector<std::size_t>& offsets : suspects) {
      for (const std::string_view filler : kFillers) {
        std::string text = source->text;
        for (const std::size_t offset : offsets) blank_statement(text, offset, filler);
        if (TreePtr tree = parser.parse(with_text(text), subset).tree) return tree;
      }
    }
    for (const std::vector<std::size_t>& offsets : suspects) {
      std::string text = source->text;
      for (const std::size_t offset : offsets) blank_line(text, offset);
      if (TreePtr tree = parser.parse(with_text(text), subset).tree) return tree;
    }
  }

  SourcePtr mended = source;
  for (int round = 0; round < kMostRounds && !parsed.tree; ++round) {
    mended = with_text(without_blamed_items(*mended, parsed.diagnostics));
    parsed = parser.parse(mended, subset);
  }
  return parsed.tree;
}

}  // namespace b17::lsp
