#include "edits/outline.hpp"

#include <algorithm>

#include "b17/kinds.hpp"
#include "b17/kit/edits.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/digest.hpp"
#include "edits/infix_outline.hpp"

namespace b17::edits {
namespace {

constexpr std::size_t kFirstItem = 3;  // after `module`, the name and the header

bool is_item_keyword(std::string_view word) {
  return word == "pure-fn" || word == "const" ||
         std::ranges::any_of(
             kKinds, [&](const KindInfo& row) { return is_item(row.kind) && row.keyword == word; });
}

}  // namespace

Outline::Outline(std::string_view text) : text_(text) {
  Scanner scanner(text);
  for (Lexeme next = scanner.next(); next.shape != Lexeme::Shape::End; next = scanner.next()) {
    tokens_.push_back(
        {static_cast<std::uint32_t>(next.begin), static_cast<std::uint32_t>(next.end)});
  }
}

std::string_view Outline::token(std::size_t index) const {
  if (index >= tokens_.size()) return {};
  return text_.substr(tokens_[index].begin, tokens_[index].end - tokens_[index].begin);
}

std::uint32_t Outline::begin(Form form) const {
  return tokens_.empty() ? 0 : tokens_[form.first].begin;
}

std::uint32_t Outline::end(Form form) const {
  return tokens_.empty() ? 0 : tokens_[form.last - 1].end;
}

std::size_t Outline::end_of_form(std::size_t first, std::size_t limit) const {
  std::ptrdiff_t depth = 0;
  for (std::size_t at = first; at < limit; ++at) {
    if (token(at) == "(") ++depth;
    if (token(at) == ")") --depth;
    if (depth <= 0) return at + 1;
  }
  return limit;
}

std::vector<Form> Outline::children(Form list) const {
  std::vector<Form> forms;
  if (!is_list(list)) return forms;
  for (std::size_t at = list.first + 1; at < list.last;) {
    const std::size_t next = end_of_form(at, list.last);
    if (token(at) != ")") forms.push_back({at, next});
    at = next;
  }
  return forms;
}

std::size_t Outline::count_forms(Form run) const {
  std::size_t forms = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = run.first; at < run.last; ++at) {
    if (token(at) == "(") ++depth;
    if (token(at) == ")") --depth;
    if (depth < 0) return 0;
    if (depth == 0) ++forms;
  }
  return depth == 0 ? forms : 0;
}

bool Outline::opens_item(std::size_t index) const {
  const std::string_view name = token(index + 2);
  return token(index) == "(" && is_item_keyword(token(index + 1)) && name != "(" && name != ")" &&
         token(index + 3) == "(";
}

// The last `)` is taken for the module's own, so that replacing a broken item mends the file.
std::vector<Form> Outline::items_by_keyword() const {
  std::vector<Form> forms;
  const std::size_t limit = tokens_.size() - (token(tokens_.size() - 1) == ")" ? 1 : 0);
  for (std::size_t at = 0; at < limit; ++at) {
    if (!opens_item(at)) continue;
    if (!forms.empty()) forms.back().last = at;
    forms.push_back({at, limit});
  }
  return forms;
}

std::vector<Form> Outline::items() const {
  if (count_forms(whole()) == 1) {
    std::vector<Form> forms = children(whole());
    forms.erase(forms.begin(),
                forms.begin() + static_cast<std::ptrdiff_t>(std::min(kFirstItem, forms.size())));
    const auto is_item = [this](Form form) { return opens_item(form.first); };
    if (!forms.empty() && std::ranges::all_of(forms, is_item)) return forms;
  }
  return items_by_keyword();
}

std::string Outline::item_name(Form item) const {
  std::string name = std::string(token(item.first + 1)).append(" ").append(token(item.first + 2));
  std::erase(name, '|');
  return name;
}

std::string Outline::hash(Form form) const {
  std::string line;
  for (std::size_t at = form.first; at < form.last; ++at) {
    if (at > form.first && token(at - 1) != "(" && token(at) != ")") line += ' ';
    line += token(at);
  }
  return sha256(line).substr(0, kHashDigits);
}

}  // namespace b17::edits

namespace b17 {

std::vector<ItemOutline> outline_items(std::string_view text) {
  if (edits::looks_infix(text)) return edits::infix_items(text);
  const edits::Outline outline(text);
  std::vector<ItemOutline> items;
  std::uint32_t line = 1;
  std::uint32_t counted = 0;
  for (const edits::Form item : outline.items()) {
    const std::uint32_t begin = outline.begin(item);
    line +=
        static_cast<std::uint32_t>(std::ranges::count(text.substr(counted, begin - counted), '\n'));
    counted = begin;
    items.push_back({outline.item_name(item), outline.hash(item), begin, outline.end(item), line});
  }
  return items;
}

std::string edit_hash(std::string_view text) {
  if (edits::looks_infix(text)) return edits::infix_hash(text);
  const edits::Outline outline(text);
  return outline.hash(outline.whole());
}

}  // namespace b17
