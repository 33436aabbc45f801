#include "markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string_view>

#include "b17/support/text.hpp"

namespace b17::doc {
namespace {

constexpr std::size_t kLongestHeading = 60;
constexpr std::string_view kAssumed =
    "**Assumed.** The host provides this. Nothing proves it, and every proof that uses it rests on "
    "it.";

// An author's text must not drive a terminal.
std::string printable(std::string text) {
  const auto is_control = [](unsigned char byte) {
    return (byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7f;
  };
  std::ranges::replace_if(text, is_control, ' ');
  return text;
}

// A comment may use Markdown's emphasis and `code`, but it opens no HTML, so that `vec<u8>` shows,
// and no fence, which would swallow the rest of the page.
std::string paragraph(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool may_open_code = byte == '`' && !out.ends_with('`');
    const std::size_t close = may_open_code ? text.find_first_of("`\n", at + 1) : at;
    if (close > at + 1 && close < text.size() && text[close] == '`') {
      out += text.substr(at, close - at + 1);
      at = close;
      continue;
    }
    const bool opens_tag = byte == '<' && (std::isalpha(static_cast<unsigned char>(next)) != 0 ||
                                           next == '/' || next == '!' || next == '?');
    if (opens_tag || byte == '`' || byte == '\\' || (byte == '~' && next == '~')) out += '\\';
    out += byte;
  }
  return out.empty() ? out : printable(out) + "\n\n";
}

std::string fenced(const std::string& code, Spelling spelling) {
  std::string fence = "```";
  while (code.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}{1}\n{2}\n{0}\n\n", fence, spelling == Spelling::Infix ? "babel" : "lisp",
                     printable(code));
}

// A short line is a heading, less the rules that are drawn around it.
std::string section(std::string_view text) {
  const std::size_t first_line = std::min(text.find('\n'), text.size());
  const std::size_t begin = text.find_first_not_of("-= ");
  if (begin >= first_line) return paragraph(trim(text.substr(first_line)));
  const std::size_t end = text.find_last_not_of("-= ", first_line - 1) + 1;
  const bool is_ruled = begin > 1;
  if (!is_ruled && (first_line < text.size() || text.size() > kLongestHeading)) {
    return paragraph(text);
  }
  return "## " + paragraph(text.substr(begin, end - begin)) +
         paragraph(trim(text.substr(first_line)));
}

std::string item_page(const ItemDoc& item, Spelling spelling) {
  return fmt::format("### `{}`\n\n{}{}{}", item.name, fenced(item.contract, spelling),
                     paragraph(item.comment),
                     item.is_extern ? fmt::format("{}\n\n", kAssumed) : "");
}

std::string ended(std::string_view page) { return std::string(trim(page)) + "\n"; }

}  // namespace

std::string module_page(const ModuleDoc& module) {
  std::string page = fmt::format("# `{}`\n\n{}{}", module.name, paragraph(module.purpose),
                                 paragraph(module.comment));
  if (!module.invariants.empty()) page += "**Invariants.** " + paragraph(module.invariants);
  if (!module.failures.empty()) page += "**Failures.** " + paragraph(module.failures);
  if (const auto externs = std::ranges::count(module.items, true, &ItemDoc::is_extern)) {
    page += fmt::format("**Assumptions.** {} below {} `extern`: assumed, and not proved.\n\n",
                        count_of(static_cast<std::size_t>(externs), "item"),
                        externs == 1 ? "is" : "are");
  }
  if (!module.uses.empty()) page += fenced(join(module.uses, "\n"), module.spelling);
  for (const ItemDoc& item : module.items) {
    page += section(item.section) + item_page(item, module.spelling);
  }
  return ended(module.items.empty() ? page + "It has no `pub` item." : page);
}

std::string item_pages(const ModuleDoc& module) {
  std::string pages;
  for (const ItemDoc& item : module.items) pages += item_page(item, module.spelling);
  return ended(pages);
}

std::string library_index(const std::vector<ModuleDoc>& modules) {
  std::string page =
      "# `std`\n\nAfter `use std.map;`, write `map.insert`. Ask for `std.map` to read a module, or "
      "for `std.map.insert` to read one item.\n\n";
  for (const ModuleDoc& module : modules) {
    std::vector<std::string> names;
    names.reserve(module.items.size());
    for (const ItemDoc& item : module.items) names.push_back(item.name);
    page += fmt::format("## `{}`\n\n{}`{}`\n\n", module.name, paragraph(module.purpose),
                        join(names, " "));
  }
  return ended(page);
}

}  // namespace b17::doc
