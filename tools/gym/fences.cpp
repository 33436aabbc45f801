#include "fences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"

namespace b17::gym {
namespace {

constexpr std::size_t kShortestFence = 3;

struct FenceLine {
  std::string_view marks;
  std::string_view info;
};

std::optional<FenceLine> as_fence(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('`') && !line.starts_with('~')) return std::nullopt;
  const std::size_t length = std::min(line.find_first_not_of(line.front()), line.size());
  const FenceLine fence{line.substr(0, length), trim(line.substr(length))};
  const bool is_inline_code = fence.info.find('`') != std::string_view::npos;
  if (length < kShortestFence || is_inline_code) return std::nullopt;
  return fence;
}

bool is_tag(std::string_view word, std::string_view tag) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  return word.empty() || std::ranges::equal(word, tag, {}, lower);
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// A fence that is never closed runs to the end, as in CommonMark.
std::string take_content(std::string_view& text, const FenceLine& opening) {
  std::string content;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const auto fence = as_fence(line);
    if (fence && fence->info.empty() && fence->marks.starts_with(opening.marks)) break;
    content.append(line).push_back('\n');
  }
  return content;
}

}  // namespace

std::string_view fence_tag(const Task& task) {
  if (task.lang == kB172) return kInfixTag;
  return task.is_dafny() ? "dafny" : kSExpressionTag;
}

std::vector<Fence> fences_in(std::string_view markdown,
                             std::initializer_list<std::string_view> tags) {
  markdown = without_byte_order_mark(markdown);
  std::vector<Fence> fences;
  while (!markdown.empty()) {
    const auto opening = as_fence(take_line(markdown));
    if (!opening) continue;
    std::string content = take_content(markdown, *opening);
    const std::string_view word = opening->info.substr(0, opening->info.find_first_of(" \t"));
    const auto fits = [&](std::string_view tag) { return is_tag(word, tag); };
    if (std::ranges::none_of(tags, fits) || trim(content).empty()) continue;
    fences.push_back({std::string(trim(opening->info.substr(word.size()))), std::move(content)});
  }
  return fences;
}

std::optional<std::string> last_fence(std::string_view markdown, std::string_view tag) {
  std::vector<Fence> fences = fences_in(markdown, {tag});
  if (fences.empty()) return std::nullopt;
  return std::move(fences.back().content);
}

std::string as_markdown(const Task& task, const std::string& code) {
  return task.is_repository() ? code : fenced(code, fence_tag(task));
}

std::string fenced(std::string_view code, std::string_view tag) {
  std::size_t length = kShortestFence;
  std::size_t run = 0;
  for (const char letter : code) {
    run = letter == '`' ? run + 1 : 0;
    length = std::max(length, run + 1);
  }
  return fmt::format("{0}{1}\n{2}{3}{0}\n", std::string(length, '`'), tag, code,
                     code.ends_with('\n') ? "" : "\n");
}

}  // namespace b17::gym
