#include "ownership/moves.hpp"

#include <unordered_map>
#include <unordered_set>

namespace b17::checker {

void Moves::move(const Variable& variable, Term site) {
  if (static_cast<bool>(site) == static_cast<bool>(moved_at(variable))) return;
  log_.push_back({&variable, moved_at(variable)});
  moved_at_[variable.slot] = site;
}

Moves::Changes Moves::rewind(Mark mark) {
  Changes changes;
  std::unordered_set<const Variable*> seen;
  for (std::size_t i = mark; i < log_.size(); ++i) {
    const auto& [variable, before] = log_[i];
    if (!seen.insert(variable).second) continue;
    const Term after = moved_at(*variable);
    if (static_cast<bool>(before) != static_cast<bool>(after)) changes.push_back({variable, after});
    moved_at_[variable->slot] = before;
  }
  log_.resize(mark);
  return changes;
}

void Moves::merge(const std::vector<Changes>& paths) {
  std::unordered_map<const Variable*, std::size_t> revivals;
  for (const Changes& path : paths) {
    for (const Change& change : path) {
      if (change.moved_at) {
        move(*change.variable, change.moved_at);
      } else if (++revivals[change.variable] == paths.size()) {
        revive(*change.variable);
      }
    }
  }
}

}  // namespace b17::checker
