#include "notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "b17/kit/edits.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/views.hpp"

namespace b17::agent {

bool has_infix_items(std::string_view text) {
  if (text.size() > kMaxSourceBytes) return false;
  const std::vector<ItemOutline> items = outline_items(text);
  return !items.empty() && text[items.front().begin] != '(';
}

bool is_program_text(std::string_view text) {
  return trim(text).starts_with('(') || text.find_first_of(";{") != std::string_view::npos ||
         (text.find('(') != std::string_view::npos && has_infix_items(text));
}

SourcePtr source_spelt(std::string name, std::string text, Spelling spelling) {
  Source source{std::move(name), std::move(text)};
  if (spelling_of(source) != spelling) {
    source.name += spelling == Spelling::Infix ? kInfixExtension : kSExpressionExtension;
  }
  return make_source(std::move(source.name), std::move(source.text));
}

SourcePtr with_header(const SourcePtr& source) {
  // With no name to go by, it is the header that shows text to be infix.
  if (is_infix({.text = source->text}) || !has_infix_items(source->text)) return source;
  return source_spelt(
      source->name,
      fmt::format(R"(module items purpose ""; {})", without_byte_order_mark(source->text)),
      Spelling::Infix);
}

std::string item_label(const Module& module, Term item) {
  const std::string_view name = view::Item(item).name.text();
  const auto is_whole = [&](Term written) {
    return written.kind() == Kind::FnItem && view::Item(written).name.text() == name;
  };
  const bool is_half =
      is_one_of(item.kind(), Kind::Spec, Kind::Def) &&
      std::ranges::any_of(view::Module(module.written_tree().root()).items, is_whole);
  return fmt::format("{} {}", is_half ? keyword(Kind::FnItem) : item.head().text(), name);
}

}  // namespace b17::agent
