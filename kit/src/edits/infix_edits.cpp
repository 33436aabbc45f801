// Edits of infix text. They name whole items, or quote a piece of one: a path counts the nodes of
// the resolved tree, which the tokens don't show.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "edits/infix_outline.hpp"
#include "edits/pieces.hpp"
#include "spelling/infix_tokens.hpp"

namespace b17::edits {
namespace {

using Items = std::vector<ItemOutline>;

ItemOutline whole_file(std::string_view text) {
  return {"module", infix_hash(text), offset_in(text, without_byte_order_mark(text)),
          static_cast<std::uint32_t>(text.size())};
}

ItemOutline find_infix_item(std::string_view text, const Items& items, std::string_view name,
                            std::string_view hash) {
  Items found;
  if (name == "module") found.push_back(whole_file(text));
  std::vector<std::string> names;
  for (const ItemOutline& item : items) {
    if (names_infix_item(name, item.name)) found.push_back(item);
    names.push_back(item.name);
  }
  if (found.empty()) refuse_unknown_item(name, names);
  std::vector<std::string> hashes;
  for (const ItemOutline& item : found) hashes.push_back(item.hash);
  return found[pick_by_hash(hashes, name, hash)];
}

// The end of the code before `offset`, with the comment on its line.
std::uint32_t end_of_code_before(std::string_view text, std::uint32_t offset) {
  const std::vector<std::string_view> tokens = infix::scan_without_comments(text.substr(0, offset));
  return tokens.empty()
             ? offset
             : past_comment(text, offset_in(text, tokens.back().substr(tokens.back().size())));
}

// Before the item that the target names; at the end, for `module` or the new item's own name.
Splice plan_addition(std::string_view text, const Items& items, std::string_view name,
                     const Edit& edit) {
  const Items added = infix_items(edit.text);
  if (added.empty())
    throw EditRefused("its text is no item; to add to an item, `replace` a `piece` of it");
  for (const ItemOutline& item : added) {
    for (const ItemOutline& old : items) {
      if (item.name == old.name ||
          (old.name.starts_with("fn ") && names_infix_item(item.name, old.name))) {
        throw EditRefused(fmt::format("`{}` is there already; use `replace`", old.name));
      }
    }
  }
  auto place = static_cast<std::uint32_t>(text.size());
  if (!names_infix_item(name, added.front().name)) {
    const ItemOutline next =
        find_infix_item(text, items, name, edit.hash.empty() ? kAnyHash : edit.hash);
    if (name != "module") place = next.begin;
  }
  // A comment above the next item stays with it.
  place = end_of_code_before(text, place);
  return {place, place, with_line_ends_of(text, fmt::format("\n\n{}", trim(edit.text)))};
}

// A `fn` is found by either of its halves, but whoever names one doesn't mean to lose the other.
void refuse_losing_half(std::string_view name, const ItemOutline& item, const Edit& edit) {
  if (!item.name.starts_with("fn ") || !(name.starts_with("spec ") || name.starts_with("def ")))
    return;
  const Items added =
      infix_items(edit.operation == Edit::Operation::Delete ? std::string_view() : edit.text);
  const auto has = [&](std::string_view kind) {
    return std::ranges::any_of(
        added, [&](const ItemOutline& other) { return other.name.starts_with(kind); });
  };
  if (has("fn ") || (has("spec ") && has("def "))) return;
  throw EditRefused(fmt::format(
      "it is a half of `{0}`; give the whole `fn`, replace a `piece` of it, or target `{0}`",
      item.name));
}

bool occurs_once(std::string_view whole, std::string_view piece) {
  return !piece.empty() && whole.find(piece, whole.find(piece) + 1) == std::string_view::npos;
}

}  // namespace

Splice plan_infix_edit(std::string_view text, const Items& items, const Edit& edit) {
  const std::string_view node =
      trim(std::string_view(edit.target).substr(0, edit.target.find('@')));
  const std::string_view name = node.substr(0, node.find('/'));
  const bool is_inner =
      name != node || (name == "module" && edit.target.find('@') != std::string::npos);
  if (!edit.piece.empty()) {
    const ItemOutline item = find_infix_item(text, items, name, edit.hash);
    return replace_piece(text, item.begin, item.end, edit);
  }
  if (is_inner) {
    throw EditRefused(
        fmt::format("a .babel file is not edited by paths: target `{}`, and quote the text to "
                    "change as `piece`",
                    name));
  }
  if (edit.operation != Edit::Operation::Delete && trim(edit.text).empty()) {
    throw EditRefused("its text is empty; to remove an item, use `delete`");
  }
  if (edit.operation == Edit::Operation::Add) return plan_addition(text, items, name, edit);
  const ItemOutline item = find_infix_item(text, items, name, edit.hash);
  refuse_losing_half(name, item, edit);
  if (edit.operation == Edit::Operation::Replace) {
    return {item.begin, item.end,
            with_line_ends_of(text,
                              fmt::format("{}{}", trim(edit.text), name == "module" ? "\n" : ""))};
  }
  if (name == "module") throw EditRefused("the module itself can't be deleted");
  // The comments above it and beside it go with it, unless a blank line sets them apart.
  std::uint32_t begin = end_of_code_before(text, item.begin);
  const std::vector<std::string_view> comments =
      infix::scan(text.substr(begin, item.begin - begin));
  const char* next = text.data() + item.begin;
  for (std::size_t index = comments.size(); index-- > 0; next = comments[index].data()) {
    if (std::count(comments[index].end(), next, '\n') < 2) continue;
    begin = offset_in(text, comments[index].substr(comments[index].size()));
    break;
  }
  return {begin, past_comment(text, item.end), {}};
}

Edit piece_edit(std::string_view text, const Splice& splice) {
  const Splice change = trimmed(text, splice);
  const Items items = infix_items(text);
  const auto holder = std::ranges::find_if(items, [&](const ItemOutline& item) {
    return item.begin <= change.begin && change.end <= item.end;
  });
  const ItemOutline item = holder == items.end() ? whole_file(text) : *holder;
  const std::string_view whole = text.substr(item.begin, item.end - item.begin);

  // The piece starts as the tokens that change, and takes in neighbours until it is the only one.
  std::vector<std::uint32_t> begins{std::min(item.begin, change.begin)};
  std::vector<std::uint32_t> ends;
  for (const std::string_view token : infix::scan(whole)) {
    const std::uint32_t begin = offset_in(text, token);
    if (begin <= change.begin) begins.push_back(begin);
    if (begin + token.size() >= change.end)
      ends.push_back(static_cast<std::uint32_t>(begin + token.size()));
  }
  ends.push_back(item.end);
  for (std::size_t reach = 0;; reach += 1 + (reach / 4)) {
    const std::uint32_t begin = begins[begins.size() - 1 - std::min(reach, begins.size() - 1)];
    const std::uint32_t end = ends[std::min(reach, ends.size() - 1)];
    const std::string_view piece = text.substr(begin, end - begin);
    if (piece.size() < whole.size() && (trim(piece).empty() || !occurs_once(whole, piece)))
      continue;
    return {Edit::Operation::Replace, item.name, item.hash,
            fmt::format("{}{}{}", text.substr(begin, change.begin - begin), change.text,
                        text.substr(change.end, end - change.end)),
            std::string(piece)};
  }
}

}  // namespace b17::edits
