#include "edits/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <functional>

#include "b17/kit/edits.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/text.hpp"
#include "edits/infix_outline.hpp"
#include "spelling/infix_tokens.hpp"

namespace b17::edits {
namespace {

constexpr std::size_t kMostOccurrences = 5;

template <typename Range>
std::vector<std::size_t> occurrences_in(const Range& whole, const Range& part) {
  std::vector<std::size_t> found;
  const std::boyer_moore_searcher searcher(part.begin(), part.end());
  for (auto at = whole.begin(); !part.empty() && found.size() <= kMostOccurrences; ++at) {
    at = std::search(at, whole.end(), searcher);
    if (at == whole.end()) break;
    found.push_back(static_cast<std::size_t>(at - whole.begin()));
  }
  return found;
}

// As it is written; or else with any layout, since an item's hash ignores that too.
std::vector<std::string_view> places_of(std::string_view piece, std::string_view text) {
  std::vector<std::string_view> places;
  for (const std::size_t at : occurrences_in(text, piece))
    places.push_back(text.substr(at, piece.size()));
  if (!places.empty()) return places;
  const std::vector<std::string_view> tokens = infix::scan(text);
  const std::vector<std::string_view> wanted = infix::scan(piece);
  for (const std::size_t at : occurrences_in(tokens, wanted)) {
    places.emplace_back(tokens[at].begin(), tokens[at + wanted.size() - 1].end());
  }
  return places;
}

}  // namespace

Splice replace_piece(std::string_view text, std::uint32_t begin, std::uint32_t end,
                     const Edit& edit) {
  if (edit.operation == Edit::Operation::Add) {
    throw EditRefused(
        "`add` takes no piece; to add beside one, `replace` it with itself and the new text");
  }
  const std::vector<std::string_view> places =
      places_of(edit.piece, text.substr(begin, end - begin));
  const std::string shown = shorten(edit.piece, 60);
  if (places.empty()) {
    throw EditRefused(
        fmt::format("the piece `{}` does not occur in it; copy one from its present text", shown));
  }
  if (places.size() > 1) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < std::min(places.size(), kMostOccurrences); ++index) {
      lines.push_back(std::to_string(std::count(text.begin(), places[index].begin(), '\n') + 1));
    }
    throw EditRefused(fmt::format(
        "the piece `{}` occurs more than once, on lines {}{}; quote more of the text around it",
        shown, join(lines, ", "), places.size() > lines.size() ? " and more" : ""));
  }
  const std::uint32_t start = offset_in(text, places.front());
  const std::string_view replacement =
      edit.operation == Edit::Operation::Delete ? std::string_view() : edit.text;
  return trimmed(text, {start, static_cast<std::uint32_t>(start + places.front().size()),
                        with_line_ends_of(text, replacement)});
}

Splice trimmed(std::string_view text, const Splice& splice) {
  std::string_view before = text.substr(splice.begin, splice.end - splice.begin);
  std::string_view after = splice.text;
  // It cuts only beside a token, so that edits of one word are still seen to overlap.
  const auto is_inside_word = [](std::string_view piece, std::size_t at) {
    return at > 0 && at < piece.size() &&
           (!is_lead(piece[at]) ||
            (infix::is_word_character(piece[at - 1]) && infix::is_word_character(piece[at])));
  };
  auto shared = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  while (is_inside_word(before, shared) || is_inside_word(after, shared)) --shared;
  before.remove_prefix(shared);
  after.remove_prefix(shared);
  shared = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
      before.rbegin());
  while (is_inside_word(before, before.size() - shared) ||
         is_inside_word(after, after.size() - shared))
    --shared;
  const std::uint32_t begin = offset_in(text, before);
  return {begin, static_cast<std::uint32_t>(begin + before.size() - shared),
          std::string(after.substr(0, after.size() - shared))};
}

std::string with_line_ends_of(std::string_view file, std::string_view text) {
  const std::string_view newline = file.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  std::string converted;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    converted += text[at] == '\n' ? newline : text.substr(at, 1);
  }
  return converted;
}

std::size_t pick_by_hash(const std::vector<std::string>& hashes, std::string_view name,
                         std::string_view hash) {
  if (hash == kAnyHash && hashes.size() > 1) {
    throw EditRefused("several items have this name; give the hash of the one that you mean");
  }
  for (std::size_t index = hashes.size(); index-- > 0;) {
    if (hash == kAnyHash || hash == hashes[index]) return index;
  }
  if (hash.empty())
    throw EditRefused(fmt::format("it needs the hash of `{}`: {}", name, hashes.back()));
  throw EditRefused(fmt::format("the hash of `{}` has moved on from {} to {}; read it again", name,
                                shorten(hash, 24), hashes.back()));
}

void refuse_unknown_item(std::string_view name, const std::vector<std::string>& names) {
  const auto nearest = nearest_name(name, {names.begin(), names.end()});
  throw EditRefused(nearest ? fmt::format("there is no such item; did you mean `{}`?", *nearest)
                            : "there is no such item; a target starts `KIND NAME`");
}

}  // namespace b17::edits
