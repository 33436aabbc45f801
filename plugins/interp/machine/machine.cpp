#include "machine/machine.hpp"

#include <algorithm>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/arithmetic.hpp"

namespace b17::interp {
namespace {

constexpr std::uint64_t kFuelPortion = 1U << 16U;
constexpr std::uint64_t kCellsPerStep = 2048;

}  // namespace

Check Site::check() const {
  return {family, node ? node_id(node) : std::string(), clause ? node_id(clause) : std::string()};
}

void Machine::start(const RunOptions& options) {
  options_ = options;
  max_bytes_ =
      static_cast<std::int64_t>(std::min(most_bytes_, options.max_bytes.value_or(most_bytes_)));
  checking = options.check;
  fuel_ = 0;
  skip_floor_ = options.record_evaluated ? kMaxI64 : 0;
  granted_ = depth_ = work_ = 0;
  printed.clear();
  for (Site* site : unchecked_) site->logged = false;
  unchecked_.clear();
  memo.clear();
  heap_at_start_ = heap_bytes();
  stack_.start();
}

void Machine::poll_cancel() const {
  if (options_.cancel != nullptr && options_.cancel->load(std::memory_order_relaxed)) {
    throw Cancelled();
  }
}

void Machine::refuel(const Term& node) {
  fuel_ = 0;
  poll_cancel();
  const std::uint64_t portion = std::min(kFuelPortion, options_.max_steps - granted_);
  if (portion == 0) limit(node, "steps");
  granted_ += portion;
  fuel_ = static_cast<std::int64_t>(portion) - 1;
}

void Machine::charge_work(const Term& node, std::size_t cells) {
  poll_cancel();
  work_ += cells;
  if (work_ / kCellsPerStep > options_.max_steps || work_ > options_.max_work.value_or(work_))
    limit(node, "work");
}

std::int64_t Machine::bytes_held() const {
  const std::size_t others =
      memo.bytes() + stack_.bytes_in_use() + printed.size() * sizeof(std::int64_t);
  return heap_bytes() - heap_at_start_ + static_cast<std::int64_t>(others);
}

void Machine::check_room(const Term& node, std::size_t cells) {
  const std::int64_t room = max_bytes_ - static_cast<std::int64_t>(cells * sizeof(Cell));
  if (bytes_held() > room) {
    memo.clear();
    if (bytes_held() > room) limit(node, "memory");
  }
}

void Machine::check_memory(const Term& node, std::size_t cells) {
  check_room(node, cells);
  charge_work(node, cells);
}

bool Machine::has_room_for(std::uint64_t cells) const {
  const auto room =
      static_cast<std::uint64_t>(std::max<std::int64_t>(max_bytes_ - bytes_held(), 0));
  return cells <= options_.max_steps - steps() && cells <= room / sizeof(Cell);
}

void Machine::fault(Site& site, std::string detail) {
  site.decided = true;
  throw Stop{site.ghost ? Outcome::Contract : Outcome::Err, site, std::move(detail)};
}

void Machine::limit(const Term& node, std::string which) {
  throw Stop{Outcome::Limit, Site{.node = node}, std::move(which)};
}

void Machine::note(Site& site, bool decided) {
  if (decided) {
    site.decided = true;
  } else if (!speculating && !std::exchange(site.logged, true)) {
    unchecked_.push_back(&site);
  }
}

bool Machine::judge(Site& site, const Term& clause, const Cell& truth) {
  if (truth.is(false)) fault(site, show(clause, spelling) + " is false");
  note(site, !truth.is_unknown());
  return !truth.is_unknown();
}

}  // namespace b17::interp
