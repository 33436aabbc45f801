#include "protocol/lines.hpp"

#include <algorithm>
#include <string>

#include "b17/kit/json_rpc.hpp"
#include "b17/support/unicode.hpp"
#include "protocol/params.hpp"

namespace b17::lsp {
namespace {

// Counted at a character's first byte. One of four bytes is a surrogate pair.
std::int64_t utf16_units(char byte) {
  if (!is_lead(byte)) return 0;
  return static_cast<unsigned char>(byte) >= 0xF0U ? 2 : 1;
}

bool is_boundary(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  return is_lead(text[at]) && text.substr(at - 1, 2) != "\r\n";
}

}  // namespace

Lines::Lines(std::string_view text, std::size_t start) : text_(text), starts_{start} {
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at, 2) != "\r\n")) {
      starts_.push_back(at + 1);
    }
  }
}

std::uint32_t Lines::offset(const json::object& position) const {
  const std::int64_t line = integer_in(position, "line");
  std::int64_t units = integer_in(position, "character");
  if (line < 0 || units < 0) throw Refusal(rpc::kInvalidParams, "a position can't be negative");
  std::size_t at =
      line < std::ssize(starts_) ? starts_[static_cast<std::size_t>(line)] : text_.size();
  for (; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; ++at) {
    units -= utf16_units(text_[at]);
    if (units < 0) break;
  }
  return static_cast<std::uint32_t>(at);
}

Extent Lines::extent(const json::object& range) const {
  const Extent extent{offset(object_in(range, "start")), offset(object_in(range, "end"))};
  if (extent.end < extent.begin)
    throw Refusal(rpc::kInvalidParams, "a range ends before it starts");
  return extent;
}

json::object Lines::position(std::size_t offset) const {
  offset = std::clamp(offset, starts_.front(), text_.size());
  const auto line = std::ranges::upper_bound(starts_, offset) - 1;
  std::int64_t units = 0;
  for (const char byte : text_.substr(*line, offset - *line)) {
    if (byte != '\r') units += utf16_units(byte);
  }
  return {{"line", line - starts_.begin()}, {"character", units}};
}

json::object Lines::range(Extent extent) const {
  return {{"start", position(extent.begin)}, {"end", position(extent.end)}};
}

json::object Lines::text_edit(const Splice& splice) const {
  return {{"range", range({splice.begin, splice.end})}, {"newText", splice.text}};
}

Splice difference(std::string_view before, std::string_view after) {
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  while (!is_boundary(before, head) || !is_boundary(after, head)) --head;
  std::size_t tail = 0;
  while (head + tail < shorter &&
         before[before.size() - tail - 1] == after[after.size() - tail - 1]) {
    ++tail;
  }
  while (!is_boundary(before, before.size() - tail) || !is_boundary(after, after.size() - tail))
    --tail;
  return {static_cast<std::uint32_t>(head), static_cast<std::uint32_t>(before.size() - tail),
          std::string(after.substr(head, after.size() - tail - head))};
}

}  // namespace b17::lsp
