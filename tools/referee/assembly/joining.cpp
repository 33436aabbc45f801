#include "assembly/joining.hpp"

#include <algorithm>
#include <cstddef>

namespace b17::referee {
namespace {

constexpr std::string_view kSeparators = " \t\r\n";

// Takes a token off the front of the text, if it is there.
bool skip(std::string_view& text, std::string_view token) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  if (!text.starts_with(token)) return false;
  text.remove_prefix(token.size());
  return true;
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

bool is_whole_module(std::string_view submission) {
  return skip(submission, "(") && skip(submission, "module") &&
         submission.find_first_of(kSeparators) == 0;
}

std::string opening_of(const Tree& task, const std::vector<Term>& left_out) {
  std::string text = task.source()->text.substr(0, task.root().span().end - 1);
  const auto is_ink = [](char byte) { return byte != '\n'; };
  for (const Term item : left_out) {
    std::replace_if(text.begin() + item.span().begin, text.begin() + item.span().end, is_ink, ' ');
  }
  return text + '\n';
}

std::optional<std::uint32_t> line_of_early_close(std::string_view items) {
  std::uint32_t line = 1;
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const char byte = items[at];
    if (byte == '\n') ++line;
    if (byte == '"') in_string = !in_string;
    if (in_string) {
      if (byte == '\\') ++at;
    } else if (byte == '(') {
      ++depth;
    } else if (byte == ')') {
      if (depth == 0) return line;
      --depth;
    }
  }
  return std::nullopt;
}

ItemIndex::ItemIndex(const Tree& tree) {
  for (const Term item : tree.root().children(3)) {
    items_.emplace(std::pair(item.kind(), item[1].text()), item);
  }
}

Term ItemIndex::twin_of(Term item) const {
  const auto found = items_.find({item.kind(), item[1].text()});
  return found == items_.end() ? Term() : found->second;
}

}  // namespace b17::referee
