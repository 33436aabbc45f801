// The item that a diagnostic lies in, even where the parser could not tell.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/kit/edits.hpp"

namespace b17::agent {

class ItemHashes {
 public:
  // Null outside items.
  const ItemOutline* item_of(const Diagnostic& diagnostic) {
    if (!diagnostic.source || diagnostic.source->text.size() > kMaxSourceBytes) return nullptr;
    const auto [entry, is_new] = outlines_.try_emplace(diagnostic.source);
    std::vector<ItemOutline>& items = entry->second;
    if (is_new) items = outline_items(diagnostic.source->text);
    const auto item = std::ranges::upper_bound(items, diagnostic.span.begin, {}, &ItemOutline::end);
    return item != items.end() && item->begin <= diagnostic.span.begin ? &*item : nullptr;
  }

 private:
  std::map<SourcePtr, std::vector<ItemOutline>> outlines_;
};

}  // namespace b17::agent
