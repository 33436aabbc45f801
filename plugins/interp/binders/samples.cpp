#include "binders/samples.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMostNumbers = 16;
constexpr std::size_t kMostCellsRead = 256;
constexpr std::int64_t kRunFromBound = 256;
constexpr std::size_t kMostEnds = 4;
constexpr std::size_t kMostSequences = 4096;

using Offer = std::function<bool(const Cell&)>;

void add_distinct(std::vector<Cell>& numbers, const Cell& number, std::size_t most) {
  const auto is_it = [&](const Cell& other) { return same(number, other); };
  if (numbers.size() < most && std::ranges::none_of(numbers, is_it)) numbers.push_back(number);
}

// The first cells of a frame and of the values in it, outermost first.
std::vector<Cell> cells_near(std::span<const Cell> frame) {
  std::vector<Cell> cells(frame.begin(), frame.end());
  for (std::size_t at = 0; at < cells.size() && cells.size() < kMostCellsRead; ++at) {
    if (cells[at].tag() < Tag::Sequence || cells[at].tag() == Tag::LazySet) continue;
    const std::span<const Cell> items = cells[at].items();
    const auto some = items.first(std::min(items.size(), kMostCellsRead));
    cells.insert(cells.end(), some.begin(), some.end());
  }
  return cells;
}

void offer_integers(const Domain& domain, std::span<const Cell> frame, const Offer& offer) {
  for (std::int64_t by = 0; by < kRunFromBound; ++by) {
    if (domain.low.is_unknown() && domain.high.is_unknown()) break;
    const Cell next = domain.low.is_unknown() ? offset(domain.high, -by) : offset(domain.low, by);
    if (domain.within_bounds(next) && !offer(next)) return;
  }
  std::vector<Cell> numbers = {Cell::integer(0)};
  for (const Cell& cell : cells_near(frame)) {
    if (cell.is_word()) add_distinct(numbers, cell, kMostNumbers);
    if (cell.tag() == Tag::Sequence) add_distinct(numbers, count_cell(cell.size()), kMostNumbers);
  }
  for (std::size_t at = 0, found = numbers.size(); at < found; ++at) {
    for (const int by : {1, -1}) add_distinct(numbers, offset(numbers[at], by), 3 * kMostNumbers);
  }
  for (const Cell& number : numbers) {
    if (domain.within_bounds(number) && !offer(number)) return;
  }
}

// Counts in base `radix`, and says whether there was a next value.
bool advance(std::span<Cell> digits, std::size_t radix) {
  for (Cell& digit : digits) {
    digit = offset(digit, 1);
    if (is_below(digit, radix)) return true;
    digit = Cell::integer(0);
  }
  return false;
}

// A sequence that is asked for is most often a path: it starts and ends at integers in scope, and
// passes through indexes of a sequence in scope. Shorter ones come first.
void offer_paths(std::span<const Cell> frame, const Offer& offer) {
  std::vector<Cell> ends;
  for (const Cell& cell : frame) {
    if (cell.is_word()) add_distinct(ends, cell, kMostEnds);
  }
  std::size_t indexes = 2;
  for (const Cell& cell : cells_near(frame)) {
    if (cell.tag() == Tag::Sequence) indexes = std::max(indexes, cell.size());
  }
  if (ends.empty()) {
    for (std::size_t at = 0; at < indexes; ++at) add_distinct(ends, count_cell(at), 2 * kMostEnds);
  }

  std::size_t offered = 0;
  const auto offer_path = [&](std::span<const Cell> path) {
    return ++offered <= kMostSequences && offer(Cell::compound(Tag::Sequence, path));
  };
  if (!offer_path({})) return;
  for (const Cell& end : ends) {
    if (!offer_path({&end, 1})) return;
  }
  for (std::size_t length = 2; length <= indexes + 1; ++length) {
    std::vector<Cell> path(length, Cell::integer(0));
    do {
      for (std::size_t pair = 0; pair < ends.size() * ends.size(); ++pair) {
        path.front() = ends[pair / ends.size()];
        path.back() = ends[pair % ends.size()];
        if (!offer_path(path)) return;
      }
    } while (advance(std::span(path).subspan(1, length - 2), indexes));
  }
}

}  // namespace

void offer_samples(Type type, const Domain& domain, std::span<const Cell> frame,
                   const Offer& offer) {
  // Sized integers most often go wrong at their top, which counting up would not reach.
  if (type.kind() == TypeKind::Sized && !domain.high.is_unknown() && !offer(domain.high)) {
    return;
  }
  if (type.is_integer()) offer_integers(domain, frame, offer);
  if (type.is_sequence() && type.element().is_integer()) offer_paths(frame, offer);
}

}  // namespace b17::interp
