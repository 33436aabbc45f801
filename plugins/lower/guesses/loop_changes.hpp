// What one loop does to the variables that are declared outside it.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "guesses/ghost_term.hpp"

namespace b17::lower {

// One step from a value to a part of it. All indexes count as the same.
struct PartStep {
  bool is_element = false;
  std::uint32_t constructor = 0;
  std::uint32_t field = 0;
  friend bool operator==(const PartStep&, const PartStep&) = default;
};

struct Change {
  Term write;
  std::vector<PartStep> path;     // from the variable
  Writes writes = Writes::Place;  // of the part there: Place, Lent, End or Last
};

// How much an integer grows. A missing end is unknown.
struct Growth {
  std::optional<Integer> least;
  std::optional<Integer> most;

  bool never_falls() const { return least && *least >= 0; }
  bool never_rises() const { return most && *most <= 0; }
};

class LoopChanges {
 public:
  LoopChanges(const Module& module, ir::Function& function, Term loop, ir::Loop& lowered);

  Term loop() const { return loop_; }
  const ir::Loop& lowered() const { return lowered_; }
  // These build terms over the variables as a pass begins, and as the loop was entered.
  const GhostTermBuilder& now() const { return now_; }
  const GhostTermBuilder& at_first() const { return at_first_; }

  // In the order of their first writes.
  const ir::Variables& variables() const { return variables_; }
  const std::vector<Change>& changes_of(const Variable& variable) const;
  bool may_change(Term term) const;
  // In one pass, of the integer at a place with no index, or of the length of the sequence there.
  Growth growth_of(Term place) const;

  std::optional<GhostTerm> value_now(const Variable& variable) const;
  // Of a variable that the loop changes.
  GhostTerm first_value(const Variable& variable);
  const Variable& new_index();

 private:
  std::optional<ir::Callee> callee_in_condition(Term application) const;
  const Variable& add_temporary(std::string_view name, Type type, Variable::Role role);

  const Module& module_;
  ir::Function& function_;
  Term loop_;
  ir::Loop& lowered_;
  GhostTermBuilder now_;
  GhostTermBuilder at_first_;
  ir::Variables variables_;
  std::unordered_map<const Variable*, std::vector<Change>> changes_;
  std::unordered_map<const Variable*, const Variable*> first_values_;
};

// A variable under any number of fields and tuple parts.
bool is_fixed_place(Term term);

}  // namespace b17::lower
