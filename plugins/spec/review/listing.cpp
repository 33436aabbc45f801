#include "review/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "b17/kit/contracts.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"

namespace b17::spec::review {
namespace {

std::vector<std::string> contract_listing(const Item& item) {
  // The record ends with a line for each definition outside the libraries.
  const auto definitions = std::ranges::count_if(
      definitions_behind(item), [](const Item* other) { return other->origin != Origin::Core; });
  std::vector<std::string> lines = record_contract(item).lines;
  lines.erase(lines.end() - definitions, lines.end());
  if (lines.size() > 1 && lines.front().ends_with(';')) lines.front().pop_back();
  for (std::size_t at = 1; at < lines.size(); ++at) lines[at].insert(0, "  ");
  return lines;
}

// S-expressions have no comments, so the author's own layout can be kept.
std::vector<std::string> written_listing(Term declaration) {
  const std::size_t indent = declaration.position().column - 1;
  std::vector<std::string> lines = split(declaration.written(), '\n');
  for (std::string& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
    line.erase(0, std::min(indent, line.find_first_not_of(' ')));
  }
  return lines;
}

}  // namespace

std::vector<std::string> listing_of(const Item& item, Spelling spelling) {
  if (item.is_std() && item.is_opaque)
    return {fmt::format("opaque {} {}", kind_word(item), item.name)};
  if (is_one_of(item.kind, Kind::Spec, Kind::Lemma)) return contract_listing(item);
  const std::string text = show(item.declaration, spelling);
  if (spelling == Spelling::Infix) return split(lay_out_infix(text, InfixPart::Items), '\n');
  if (item.declaration.tree().spelling() == spelling) return written_listing(item.declaration);
  return {text};
}

}  // namespace b17::spec::review
