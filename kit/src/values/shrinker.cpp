#include "b17/kit/shrinker.hpp"

#include <utility>

namespace b17 {

Values Shrinker::shrink(Values row) const {
  std::size_t tries = 0;
  bool stopped = false;
  const auto shrink_at = [&](std::size_t index) {
    for (Value& candidate : simpler(index, row[index])) {
      stopped = ++tries > max_tries || (is_spent && is_spent());
      if (stopped) break;
      std::swap(row[index], candidate);
      if (is_interesting(row)) return true;
      std::swap(row[index], candidate);
    }
    return false;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t index = 0; index < row.size() && !stopped; ++index) {
      changed |= shrink_at(index);
      if (changed && order == Order::FromFirst) break;
    }
  }
  return row;
}

}  // namespace b17
