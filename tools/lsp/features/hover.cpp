// A name's type or contract, that contract in English, and what breaks it.
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstddef>
#include <string_view>
#include <vector>

#include "b17/kit/infix_text.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "features/english.hpp"

namespace b17::lsp {
namespace {

// Every part goes in a fence, so that nothing in a user's text is read as Markdown.
class Card {
 public:
  explicit Card(bool is_markdown) : is_markdown_(is_markdown) {}

  void add(std::string text, std::string_view language = "text") {
    if (text.empty()) return;
    std::erase(text, '\r');
    std::string fence = "```";
    while (text.find(fence) != std::string::npos) fence += fence;
    parts_.push_back(is_markdown_ ? fmt::format("{0}{1}\n{2}\n{0}", fence, language, text) : text);
  }
  void add_code(const std::string& text, const Source& source) {
    add(text, spelling_of(source) == Spelling::Infix ? "babel" : "b17");
  }
  bool is_empty() const { return parts_.empty(); }
  json::object contents() const {
    if (!is_markdown_) return {{"kind", "plaintext"}, {"value", join(parts_, "\n\n")}};
    return {{"kind", "markdown"}, {"value", join(parts_, "\n\n---\n\n")}};
  }

 private:
  bool is_markdown_;
  std::vector<std::string> parts_;
};

bool is_known(Type type) {
  return type && !is_one_of(type.kind(), TypeKind::Open, TypeKind::Invalid) &&
         std::ranges::all_of(type.arguments(), is_known);
}

std::size_t start_of_comment_above(std::string_view text, std::size_t begin) {
  while (begin > 1 && text[begin - 1] == '\n') {
    const std::size_t line = text.rfind('\n', begin - 2) + 1;
    if (!text.substr(line).starts_with("//")) break;
    begin = line;
  }
  return begin;
}

// As its author wrote it, less a body that callers can't see.
std::string declaration_text(const Item& item, const Source& source) {
  const auto outline = item_around(source, symbol_of(item).name.span().begin);
  if (!outline) return std::string(item.written_name);
  const bool hides_body =
      item.kind != Kind::GhostFn || (item.is_opaque && item.origin != Origin::Own);
  const bool is_cut = hides_body && item.body &&
                      Extent{outline->begin, outline->end}.touches(item.body.span().begin);
  const std::size_t begin = start_of_comment_above(source.text, outline->begin);
  const std::size_t end = is_cut ? item.body.span().begin : outline->end;
  std::string text(trim(std::string_view(source.text).substr(begin, end - begin)));
  if (is_cut && spelling_of(source) == Spelling::SExpression) text += ')';
  // The first line has lost its indentation, so the others lose as much.
  const std::size_t line = std::string_view(source.text).substr(0, begin).rfind('\n') + 1;
  return boost::replace_all_copy(text, '\n' + std::string(begin - line, ' '), "\n");
}

void describe_item(const Query& query, const Item& item, Card& card) {
  // The index may be of a text with parts blanked out.
  const Source& indexed = *item.declaration.tree().source();
  const Source& source = item.origin == Origin::Own ? query.source() : indexed;
  if (spelling_of(source) == Spelling::SExpression &&
      spelling_of(query.source()) == Spelling::Infix && item.origin == Origin::Core) {
    card.add_code(lay_out_infix(show(item.declaration, Spelling::Infix), InfixPart::Items),
                  query.source());
  } else {
    card.add_code(declaration_text(item, source), source);
  }
  card.add(english_of(query, item));
}

// Its header, which says what it is for.
void describe_module(const Symbol& module, Card& card) {
  const Source& source = *module.source();
  const view::Module parts(module.name.tree().root());
  const Extent head{module.name.tree().root().span().begin, parts.header.span().end};
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  card.add_code(std::string(head.of(source.text)) + (is_infix ? "" : ")"), source);
}

// The smallest expression at an offset whose type is known.
Term expression_at(const Index& index, std::uint32_t offset) {
  Term found;
  if (!index.module) return found;
  walk(index.module->tree().root(), [&](Term term) {
    const Span& span = term.span();
    if (!is_expression(term.kind()) || offset < span.begin || offset >= span.end) return;
    const bool is_smaller = !found || term.written().size() < found.written().size();
    if (is_smaller && is_known(index.module->type_of(term))) found = term;
  });
  return found;
}

// What breaks the code at the cursor, and then what breaks the item that is named there.
void add_counterexamples(const Analysis& analysis, std::uint32_t offset, const Item* named,
                         Card& card) {
  for (const Finding& finding : analysis.findings()) {
    if (finding.extent.touches(offset)) card.add(finding.counterexample);
  }
  const Outcome* outcome = named != nullptr ? analysis.agenda.outcome_of(*named) : nullptr;
  if (outcome == nullptr) return;
  for (const Finding& finding : outcome->findings) {
    if (!finding.extent.touches(offset)) card.add(finding.counterexample);
  }
}

}  // namespace

std::string type_text(Type type, const Source& source) {
  constexpr std::size_t kLongestType = 400;
  return is_known(type) ? show(type, spelling_of(source), kLongestType) : "";
}

json::value hover(const Query& query) {
  const std::uint32_t offset = query.offset();
  const Source& source = query.source();
  Card card(query.client.markdown);
  const auto add_typed = [&](std::string_view text, Type type) {
    constexpr std::size_t kLongestExpression = 80;
    const std::string shown = type_text(type, source);
    card.add_code(shorten(text, kLongestExpression) + (shown.empty() ? "" : ": " + shown), source);
  };

  const auto occurrence = query.occurrence();
  // These come first, since an editor may show only the top of a long card.
  add_counterexamples(query.analysis(), offset, occurrence ? occurrence->symbol.item : nullptr,
                      card);
  Extent extent{offset, offset};
  if (occurrence) {
    extent = occurrence->extent;
    const Symbol& symbol = occurrence->symbol;
    if (symbol.sort == Symbol::Sort::Module) {
      describe_module(symbol, card);
    } else if (symbol.item == nullptr || symbol.sort == Symbol::Sort::Field) {
      add_typed(symbol.name.text(), symbol.type);
    } else {
      describe_item(query, *symbol.item, card);
    }
  } else if (const Term expression = expression_at(query.index(), offset)) {
    extent = {expression.span().begin, expression.span().end};
    add_typed(extent.of(source.text), query.index().module->type_of(expression));
  }
  if (card.is_empty()) return nullptr;
  return json::object{{"contents", card.contents()}, {"range", query.lines().range(extent)}};
}

}  // namespace b17::lsp
