#include "machine/memo.hpp"

#include <algorithm>
#include <utility>

#include "values/compare.hpp"

namespace b17::interp {

Memo::Key::Key(const Item& function, std::span<const Cell> arguments)
    : function_(&function),
      arguments_(arguments),
      hash_(reinterpret_cast<std::uintptr_t>(&function)) {
  for (const Cell& argument : arguments) hash_ = mix_hash(hash_, hash_of(argument));
}

const Memo::Entry* Memo::find(const Key& key) const {
  const auto [first, last] = rows_.equal_range(key.hash_);
  const auto found = std::find_if(first, last, [&](const auto& candidate) {
    const Row& row = candidate.second;
    return row.function == key.function_ &&
           std::ranges::equal(row.arguments.items(), key.arguments_, same);
  });
  return found == last ? nullptr : &found->second.entry;
}

void Memo::add(const Key& key, Entry entry) {
  rows_.emplace(key.hash_,
                Row{key.function_, Cell::compound(Tag::Tuple, key.arguments_), std::move(entry)});
}

void Memo::clear() {
  // A table that kept its buckets would make every later run pay for one large one.
  if (!rows_.empty()) decltype(rows_)().swap(rows_);
}

}  // namespace b17::interp
