#include "values/fixed_hash.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "values/words.hpp"

namespace b17::interp {

Cell fixed_hash(const Cell& value, const std::function<void(std::size_t)>& charge) {
  std::uint64_t hash = 0x9e3779b97f4a7c15U;
  const auto feed = [&](std::uint64_t word) {
    hash = (std::rotl(hash, 5) ^ word) * 0x517cc1b727220a95U;
  };
  std::vector<std::span<const Cell>> waiting;
  std::span<const Cell> run(&value, 1);
  while (!run.empty() || !waiting.empty()) {
    if (run.empty()) {
      run = waiting.back();
      waiting.pop_back();
    }
    const Cell& cell = run.front();
    run = run.subspan(1);
    if (cell.tag() <= Tag::Big) {
      feed(low_bits(cell));
      continue;
    }
    if (cell.tag() >= Tag::Set) return {};
    if (cell.tag() == Tag::Sequence) feed(cell.size());
    if (cell.tag() == Tag::Data) feed(cell.object().constructor_index);
    charge(cell.size());
    if (!run.empty()) waiting.push_back(run);
    run = cell.items();
  }
  return unsigned_cell(static_cast<std::int64_t>(hash ^ (hash >> 32U)));
}

}  // namespace b17::interp
