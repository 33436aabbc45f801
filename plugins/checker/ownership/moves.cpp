#include "ownership/moves.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace b17::checker {

Moves::Change Moves::state_of(const Variable& variable) const {
  Change state = variable.slot < states_.size() ? states_[variable.slot] : Change{};
  state.variable = &variable;
  return state;
}

void Moves::set(const Change& state) {
  const Variable& variable = *state.variable;
  log_.push_back(state_of(variable));
  if (variable.slot >= states_.size()) states_.resize(variable.slot + 1);
  states_[variable.slot] = state;
}

void Moves::move(const Variable& variable, Term site) {
  if (static_cast<bool>(site) == static_cast<bool>(moved_at(variable))) return;
  set({&variable, site, assigned_at(variable)});
}

Moves::Changes Moves::changes_since(Mark mark) const {
  Changes changes;
  std::unordered_set<const Variable*> seen;
  for (std::size_t i = mark; i < log_.size(); ++i) {
    const Change& before = log_[i];
    if (!seen.insert(before.variable).second) continue;
    const Change after = state_of(*before.variable);
    if (static_cast<bool>(before.moved_at) != static_cast<bool>(after.moved_at) ||
        before.assigned_at != after.assigned_at) {
      changes.push_back(after);
    }
  }
  return changes;
}

Moves::Changes Moves::rewind(Mark mark) {
  Changes changes = changes_since(mark);
  for (; log_.size() > mark; log_.pop_back()) states_[log_.back().variable->slot] = log_.back();
  return changes;
}

void Moves::merge(const std::vector<Changes>& paths) {
  struct Revival {
    std::size_t paths = 0;
    Time earliest = 0;
  };
  std::unordered_map<const Variable*, Revival> revivals;
  for (const Changes& path : paths) {
    for (const Change& change : path) {
      if (change.moved_at) {
        move(*change.variable, change.moved_at);
        continue;
      }
      Revival& revival =
          revivals.try_emplace(change.variable, Revival{0, change.assigned_at}).first->second;
      revival.earliest = std::min(revival.earliest, change.assigned_at);
      if (++revival.paths == paths.size()) set({change.variable, {}, revival.earliest});
    }
  }
}

}  // namespace b17::checker
