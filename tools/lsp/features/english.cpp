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
#include "b17/support/text.hpp"

namespace b17::lsp {
namespace {

using Words = std::set<std::string_view>;

// Bodies that pass tier 0 under any signature, the second only if its effects are inferred.
constexpr std::string_view kIdleBody = "{ while true decreases 0 {} }";
constexpr std::string_view kPrintingBody = "{ print(0); while true decreases 0 {} }";

// The text of an item that its users depend on. A body that they can't see is left out.
struct Excerpt {
  Extent extent;
  std::string_view ending;  // stands in for that body
};

Excerpt excerpt_of(const ItemOutline& outline, const Index& index, const Source& source,
                   std::string_view new_body) {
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
  return {{outline.begin, body}, is_lemma ? "{}" : new_body};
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
std::string text_behind(const Item& item, std::string_view body, const Index& index,
                        const Source& source) {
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
    const auto [extent, ending] =
        excerpt_of(*next, index, source, name_in(*next) == item.name ? body : kIdleBody);
    left.erase(next);
    text.append(extent.of(source.text)).append(ending).append("\n");
    for (const Extent word : words_in(source, extent)) words.insert(word.of(source.text));
  }
  return spelling_of(source) == Spelling::SExpression ? text + ')' : text;
}

// With `body` in place of its own. Empty if that doesn't pass tier 0.
std::string paraphrase_apart(const Query& query, const Item& item, std::string_view body) {
  const Index& index = query.index();
  const std::string text = text_behind(item, body, index, query.source());
  const ModulePtr module = check_variant(query.pipeline(), *index.module, text).module;
  const Item* copy = module ? module->find(item.name) : nullptr;
  if (copy == nullptr || copy->origin != item.origin) return "";
  return query.pipeline().get<Paraphraser>().in_english(*module, *copy);
}

std::string paraphrase_among_errors(const Query& query, const Item& item) {
  // A used module that doesn't parse was mended too, and may lack a clause.
  for (const TreePtr& used : query.index().module->used_trees()) {
    if (!query.workspace.is_current(*used->source())) return "";
  }
  std::string idle = paraphrase_apart(query, item, kIdleBody);
  if (item.kind != Kind::Spec || item.origin != Origin::Own) return idle;
  // A `fn` may leave its effects to be inferred. What then depends on the body must not be said.
  const std::string printing = paraphrase_apart(query, item, kPrintingBody);
  if (idle.empty() || printing.empty() || printing == idle) return idle;
  const std::vector<std::string> others = split(printing, '\n');
  std::vector<std::string> lines = split(idle, '\n');
  std::erase_if(lines,
                [&](const std::string& line) { return std::ranges::count(others, line) == 0; });
  return join(lines, "\n") + "\nIts effects are unknown while the file has errors.";
}

}  // namespace

std::string english_of(const Query& query, const Item& item) {
  const auto* paraphraser = query.pipeline().find<Paraphraser>();
  if (paraphraser == nullptr || item.kind == Kind::Data) return "";
  const ModulePtr& module = query.analysis().checked.module;
  const std::string text =
      module ? paraphraser->in_english(*module, item) : paraphrase_among_errors(query, item);
  // A function is worded as an entry in a list of definitions.
  constexpr std::string_view kBullet = "  - ";
  return text.starts_with(kBullet) ? text.substr(kBullet.size()) : text;
}

}  // namespace b17::lsp
