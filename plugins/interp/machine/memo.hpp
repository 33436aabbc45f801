// The ghost-fn applications that a run has already evaluated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "b17/module.hpp"
#include "values/cell.hpp"

namespace b17::interp {

class Memo {
 public:
  struct Entry {
    Cell result;
    Cell measure;
    bool admitted = true;  // its `requires` was decided
  };
  class Key {
   public:
    Key(const Item& function, std::span<const Cell> arguments);

   private:
    friend class Memo;
    const Item* function_;
    std::span<const Cell> arguments_;
    std::uint64_t hash_;
  };

  const Entry* find(const Key& key) const;
  void add(const Key& key, Entry entry);
  void clear();
  // Beside what its values take.
  std::size_t bytes() const { return rows_.size() * (sizeof(Row) + 4 * sizeof(void*)); }

 private:
  struct Row {
    const Item* function = nullptr;
    Cell arguments;
    Entry entry;
  };
  std::unordered_multimap<std::uint64_t, Row> rows_;
};

}  // namespace b17::interp
