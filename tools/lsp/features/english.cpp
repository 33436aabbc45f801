// The paraphraser needs a module with no errors. So of a file that has some, the contract and the
// definitions behind it are copied, as they are written, into a module of their own.
#include "features/english.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "b17/kit/roles/paraphraser.hpp"
#include "b17/pipeline.hpp"

namespace b17::lsp {
namespace {

using Words = std::set<std::string_view>;

// The text of an item that its users depend on. A body that they can't see is left out.
struct Excerpt {
  Extent extent;
  std::string_view ending;  // stands in for that body
};

Excerpt excerpt_of(const ItemOutline& outline, const Index& index, const Source& source) {
  const Excerpt whole{{outline.begin, outline.end}, ""};
  const bool is_lemma = outline.name.starts_with("lemma ");
  if (!is_lemma && !outline.name.starts_with("fn ")) return whole;
  const Item* item = index.module->find(name_in(outline));
  if (item == nullptr || item->origin != Origin::Own || !item->body) return whole;
  const std::uint32_t body = item->body.span().begin;
  if (!whole.extent.touches(body)) return whole;
  // Where the head had to be mended, the index may be wrong about where it ends.
  const Extent head{outline.begin, body + 1};
  if (head.of(index.tree->source()->text) != head.of(source.text)) return whole;
  if (spelling_of(source) == Spelling::SExpression) return {{outline.begin, body}, "(body))"};
  // An endless loop passes tier 0 under any signature.
  return {{outline.begin, body}, is_lemma ? "{}" : "{ while true decreases 0 {} }"};
}

bool is_named_in(const Words& words, const ItemOutline& outline, const Module& module) {
  if (words.contains(name_in(outline))) return true;
  const Item* data =
      outline.name.starts_with("data ") ? module.find_data(name_in(outline)) : nullptr;
  return data != nullptr && std::ranges::any_of(parts_of(*data), [&](const Symbol& part) {
           return part.sort == Symbol::Sort::Constructor && words.contains(part.name.text());
         });
}

// It goes by words, since the index lacks an item that doesn't parse. Leaving such an item out
// could give its name to one of the core library.
std::string text_behind(const Item& item, const Index& index, const Source& source) {
  std::vector<ItemOutline> left = outline_items(source.text);
  if (left.empty()) return source.text;
  std::string text = source.text.substr(0, left.front().begin);
  std::erase_if(left, [](const ItemOutline& outline) { return outline.name.starts_with("def "); });
  Words words;
  if (item.origin == Origin::Own) words.insert(item.short_name);
  const auto is_needed = [&](const ItemOutline& outline) {
    return outline.name.starts_with("use ") || is_named_in(words, outline, *index.module);
  };
  for (auto next = left.begin(); (next = std::ranges::find_if(left, is_needed)) != left.end();) {
    const auto [extent, ending] = excerpt_of(*next, index, source);
    left.erase(next);
    text.append(extent.of(source.text)).append(ending).append("\n");
    for (const Extent word : words_in(source, extent)) words.insert(word.of(source.text));
  }
  return spelling_of(source) == Spelling::SExpression ? text + ')' : text;
}

ModulePtr module_behind(const Query& query, const Item& item) {
  const Index& index = query.index();
  // A used module that doesn't parse was mended too, and may lack a clause.
  for (const TreePtr& used : index.module->used_trees()) {
    if (!query.workspace.is_current(*used->source())) return nullptr;
  }
  return check_variant(query.pipeline(), *index.module, text_behind(item, index, query.source()))
      .module;
}

}  // namespace

std::string english_of(const Query& query, const Item& item) {
  const auto* paraphraser = query.pipeline().find<Paraphraser>();
  if (paraphraser == nullptr || item.kind == Kind::Data) return "";
  ModulePtr module = query.analysis().checked.module;
  const Item* subject = &item;
  if (!module) {
    module = module_behind(query, item);
    subject = module ? module->find(item.name) : nullptr;
  }
  if (subject == nullptr || subject->origin != item.origin) return "";
  const std::string text = paraphraser->in_english(*module, *subject);
  // A function is worded as an entry in a list of definitions.
  constexpr std::string_view kBullet = "  - ";
  return text.starts_with(kBullet) ? text.substr(kBullet.size()) : text;
}

}  // namespace b17::lsp
