// Which variables of a def have moved.
//
// It keeps a log, so a branch costs what the branch changes and not a copy of every variable.
#pragma once

#include <cstddef>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker {

class Moves {
 public:
  using Time = std::size_t;  // it counts the calls of `assign`
  struct Change {
    const Variable* variable = nullptr;
    Term moved_at;  // no term, for a variable that is live
    Time assigned_at = 0;
  };
  using Changes = std::vector<Change>;
  using Mark = std::size_t;

  explicit Moves(const Item& item) : states_(item.variables.size()) {}

  // Where it moved, or no term if it is live.
  Term moved_at(const Variable& variable) const { return state_of(variable).moved_at; }
  void move(const Variable& variable, Term site);
  void revive(const Variable& variable) { move(variable, {}); }
  // Revives it and notes the time, which tells a loop whether a use can see an earlier pass.
  void assign(const Variable& variable) { set({&variable, {}, ++now_}); }
  // The earliest of its last assignments, over all the paths that lead here.
  Time assigned_at(const Variable& variable) const { return state_of(variable).assigned_at; }
  Time now() const { return now_; }

  Mark mark() const { return log_.size(); }
  // The variables that have moved, revived or been assigned since `mark`.
  Changes changes_since(Mark mark) const;
  // Goes back to `mark`, and gives those.
  Changes rewind(Mark mark);
  // Goes on from the ends of several paths: a variable is live only if all of them leave it so.
  void merge(const std::vector<Changes>& paths);

 private:
  Change state_of(const Variable& variable) const;
  void set(const Change& state);

  Changes states_;  // by slot
  Time now_ = 0;
  Changes log_;  // each variable's state before a change
};

}  // namespace b17::checker
