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
  struct Change {
    const Variable* variable = nullptr;
    Term moved_at;  // no term, for a variable that is live
  };
  using Changes = std::vector<Change>;
  using Mark = std::size_t;

  explicit Moves(const Item& item) : moved_at_(item.variables.size()) {}

  // Where it moved, or no term if it is live.
  Term moved_at(const Variable& variable) const { return moved_at_[variable.slot]; }
  void move(const Variable& variable, Term site);
  void revive(const Variable& variable) { move(variable, {}); }

  Mark mark() const { return log_.size(); }
  // Goes back to `mark`, and gives the variables that had moved or revived since.
  Changes rewind(Mark mark);
  // Goes on from the ends of several paths: a variable is live only if all of them leave it so.
  void merge(const std::vector<Changes>& paths);

 private:
  std::vector<Term> moved_at_;
  Changes log_;  // each variable's state before a change
};

}  // namespace b17::checker
