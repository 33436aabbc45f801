// Orders sorts for declaration, by Tarjan's algorithm on what each mentions.
#include <algorithm>
#include <utility>

#include "b17/formulas.hpp"

namespace b17::smt {
namespace {

class SortGrouper {
 public:
  explicit SortGrouper(const std::vector<Sort>& sorts)
      : sorts_(sorts), low_(sorts.size(), kUnseen) {}

  std::vector<std::vector<SortId>> run() && {
    for (std::size_t id = 0; id < sorts_.size(); ++id) visit(static_cast<SortId>(id));
    return std::move(groups_);
  }

 private:
  static constexpr std::size_t kUnseen = SIZE_MAX - 1;
  static constexpr std::size_t kDone = SIZE_MAX;

  // Gives the lowest place on the stack that the sort reaches.
  std::size_t visit(SortId id) {
    if (low_[index(id)] != kUnseen) return low_[index(id)];
    const std::size_t place = stack_.size();
    stack_.push_back(id);
    std::size_t low = low_[index(id)] = place;

    const Sort& sort = sorts_[index(id)];
    for (const SortId argument : sort.arguments) low = std::min(low, visit(argument));
    for (const auto& fields : sort.constructors) {
      for (const SortId field : fields) low = std::min(low, visit(field));
    }
    if (low < place) return low_[index(id)] = low;

    groups_.emplace_back(stack_.begin() + static_cast<std::ptrdiff_t>(place), stack_.end());
    stack_.resize(place);
    for (const SortId member : groups_.back()) low_[index(member)] = kDone;
    return kDone;
  }

  const std::vector<Sort>& sorts_;
  std::vector<std::size_t> low_;
  std::vector<SortId> stack_;
  std::vector<std::vector<SortId>> groups_;
};

}  // namespace

std::vector<std::vector<SortId>> declaration_order(const Formulas& formulas) {
  return SortGrouper(formulas.sorts()).run();
}

}  // namespace b17::smt
