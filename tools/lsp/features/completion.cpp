// The names and words that may stand at the cursor. The client filters them by what is typed.
#include <fmt/core.h>

#include <set>
#include <string_view>
#include <utility>

#include "b17/kit/infix_keywords.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/pipeline.hpp"
#include "b17/subsets.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "features/features.hpp"

namespace b17::lsp {
namespace {

// LSP's CompletionItemKind.
enum class Icon : std::uint8_t {
  Text = 1,
  Function = 3,
  Constructor = 4,
  Field = 5,
  Variable = 6,
  Class = 7,
  Module = 9,
  Keyword = 14,
  Constant = 21,
  Struct = 22,
  TypeParameter = 25,
};

// The infix notation's words that are not reserved.
constexpr std::string_view kSoftKeywords =
    "by const cost data def effects extern lemma module opaque panics pub pure purpose spec steps "
    "use alloc diverge io panic bool int i8 i16 i32 i64 u8 u16 u32 u64 vec seq iset map multiset";
constexpr std::string_view kSequenceMethods = "len push pop swap reserve clone contains";
constexpr std::string_view kOtherBuiltIns =
    "hash rotl rotr replace print old take drop concat last msum occurrences rank union diff inter "
    "update lookup size bit_length";

Icon icon_of(const Symbol& symbol) {
  switch (symbol.sort) {
    case Symbol::Sort::Variable:
      return Icon::Variable;
    case Symbol::Sort::Function:
      return symbol.item->is_constant ? Icon::Constant : Icon::Function;
    case Symbol::Sort::Data:
      return Icon::Struct;
    case Symbol::Sort::Constructor:
      return Icon::Constructor;
    case Symbol::Sort::Field:
      return Icon::Field;
    case Symbol::Sort::TypeParameter:
      return Icon::TypeParameter;
    case Symbol::Sort::Module:
      return Icon::Module;
  }
  return Icon::Text;
}

std::string detail_of(const Symbol& symbol, const Source& source) {
  if (symbol.sort != Symbol::Sort::Function) return type_text(symbol.type, source);
  const Item& item = *symbol.item;
  if (item.is_constant) return type_text(item.result_type, source);
  std::vector<std::string> parameters;
  parameters.reserve(item.parameters.size());
  for (const Variable* parameter : item.parameters) {
    parameters.push_back(
        fmt::format("{}: {}", parameter->name, type_text(parameter->type, source)));
  }
  std::vector<std::string> results;
  results.reserve(item.results.size());
  for (const Variable* result : item.results) results.push_back(type_text(result->type, source));
  if (results.empty() && item.kind == Kind::GhostFn)
    results = {type_text(item.result_type, source)};
  return fmt::format("({}){}{}", join(parameters, ", "), results.empty() ? "" : " -> ",
                     join(results, ", "));
}

// The first offer of a label wins, and they sort as they were made.
class Offers {
 public:
  explicit Offers(const Abilities& client) : has_new_icons_(client.has_new_completion_kinds) {}

  void add(std::string_view label, Icon icon, const std::string& detail = {}) {
    if (label.empty() || !labels_.emplace(label).second) return;
    if (!has_new_icons_ && is_one_of(icon, Icon::Struct, Icon::TypeParameter)) icon = Icon::Class;
    if (!has_new_icons_ && icon == Icon::Constant) icon = Icon::Variable;
    json::object item{{"label", label},
                      {"kind", static_cast<int>(icon)},
                      {"sortText", fmt::format("{:06}", items_.size())}};
    if (!detail.empty()) item["detail"] = detail;
    items_.emplace_back(std::move(item));
  }
  void add_each(std::string_view words, Icon icon) {
    for (const std::string& word : split(words, ' ')) add(word, icon);
  }
  json::array take() { return std::move(items_); }

 private:
  bool has_new_icons_;
  std::set<std::string> labels_;
  json::array items_;
};

void offer_keywords(const Query& query, Offers& offers) {
  if (spelling_of(query.source()) == Spelling::Infix) {
    offers.add_each(kSequenceMethods, Icon::Function);
    offers.add_each(kOtherBuiltIns, Icon::Function);
    for (const std::string_view word : kInfixKeywords) offers.add(word, Icon::Keyword);
    return offers.add_each(kSoftKeywords, Icon::Keyword);
  }
  const Subset subset = query.analysis().target.subset.value_or(query.pipeline().subset());
  for (const KindInfo& row : kKinds) {
    if (row.category != Category::Sugar && has_feature(subset, row.feature))
      offers.add(row.keyword, Icon::Keyword);
  }
}

// Where a body was blanked out, its words are the best guess at its variables.
void offer_lost_words(const Query& query, const Word& typed, Offers& offers) {
  const Source& source = query.source();
  const auto item = item_around(source, typed.extent.begin);
  if (!item) return;
  const Tree* tree = query.index().tree;
  for (const Extent word : words_in(source, {item->begin, item->end})) {
    const std::string_view text = word.of(source.text);
    const bool is_lost = tree == nullptr || word.of(tree->source()->text) != text;
    if (is_lost && word != typed.extent) offers.add(text, Icon::Text);
  }
}

bool follows_use(const Source& source, const Word& word) {
  const std::string_view before = Extent{0, word.extent.begin}.of(source.text);
  return trim(before.substr(before.rfind('\n') + 1)) == "use";
}

void offer_modules(const Query& query, Offers& offers) {
  offers.add(kStdPackage, Icon::Module);
  if (!query.document.manifest) return;
  for (const Target& member : query.workspace.members_of(*query.document.manifest)) {
    const bool is_other = member.source->name != query.source().name;
    if (is_other && member.tree) offers.add(module_path(*member.tree), Icon::Module);
  }
}

}  // namespace

json::value completion(const Query& query) {
  const Source& source = query.source();
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  const Word word(source, query.offset());
  Offers offers(query.client);
  // A full stop in a comment asks for completions too.
  if (is_in_prose(source, query.offset())) return offers.take();
  if (follows_use(source, word)) {
    offer_modules(query, offers);
    return offers.take();
  }
  if (IntegerFormat::parse(word.qualifier)) {
    offers.add_each("min max", Icon::Field);
    return offers.take();
  }
  if (word.qualifier == kStdPackage) {
    for (const std::string& name : stems_in(data_path("library/std"), kInfixExtension))
      offers.add(name, Icon::Module);
    return offers.take();
  }
  const Index& index = query.index();
  const Scope scope = scope_at(index, source, word);
  if (scope.receiver && scope.receiver.is_sequence())
    offers.add_each(kSequenceMethods, Icon::Function);
  for (const Symbol& symbol : scope.symbols) {
    const std::string_view name = symbol.name.text();
    offers.add(is_infix ? infix_name(name) : std::string(name), icon_of(symbol),
               detail_of(symbol, source));
  }
  if (word.follows_dot) return offers.take();
  if (index.tree != nullptr) {
    for (const Term use : view::uses_of(index.tree->root()))
      offers.add(view::Use(use).alias.text(), Icon::Module);
  }
  for (const ItemOutline& item : outline_items(source.text)) {
    if (!item.name.starts_with("use ")) offers.add(name_in(item), Icon::Function);
  }
  offer_keywords(query, offers);
  offer_lost_words(query, word, offers);
  return offers.take();
}

}  // namespace b17::lsp
