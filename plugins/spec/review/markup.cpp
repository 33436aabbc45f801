#include "review/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string_view>

#include "b17/kit/html.hpp"

namespace b17::spec::review {
namespace {

// The page can't show every byte as it is, so such a name is spelt out in `$'…'`.
std::string path_argument(std::string path) {
  if (path.starts_with('-')) path.insert(0, "./");
  const auto is_bare = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
  };
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '\''; };
  if (std::ranges::all_of(path, is_bare)) return path;
  if (std::ranges::all_of(path, is_plain)) return "'" + path + "'";
  std::string word = "$'";
  for (const unsigned char c : path) {
    word += is_plain(c) && c != '\\' ? std::string(1, static_cast<char>(c))
                                     : fmt::format("\\x{:02x}", c);
  }
  return word + "'";
}

}  // namespace

std::string code_block(const std::vector<std::string>& lines) {
  constexpr std::size_t kDeepest = 24;
  std::string html = R"(<div class="code">)";
  for (const std::string& line : lines) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    html += fmt::format(R"(<code style="margin-left:{}ch">{}</code>)", std::min(indent, kDeepest),
                        html_text(line.substr(indent)));
  }
  return html + "</div>\n";
}

std::string changes_html(const std::vector<std::string>& changes) {
  std::string html;
  for (const std::string& change : changes) {
    const bool is_line = change.starts_with("was: ") || change.starts_with("now: ");
    html += is_line ? html_element("code", change, "change " + change.substr(0, 3))
                    : html_element("p", change + ".", "sentence");
  }
  return html;
}

std::string standing_badge(Standing standing) {
  const std::string_view name = name_of(standing);
  const bool is_phrase = standing == Standing::Void || standing == Standing::Optional;
  return html_element("span", fmt::format("{}{}", is_phrase ? "signature " : "", name),
                      fmt::format("badge {}", name));
}

std::string sign_command(const Dossier& dossier, const Sheet& sheet) {
  return fmt::format(R"(b17c spec sign {} {} "$USER"{})",
                     path_argument(place_of(*sheet.item).first), sheet.item->short_name,
                     dossier.request.allowed_signers ? " --key KEY" : "");
}

}  // namespace b17::spec::review
