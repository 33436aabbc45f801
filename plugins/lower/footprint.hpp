// What lowered code reads and changes, and whether it can fail.
#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "b17/ir.hpp"

namespace b17::lower {

// By the statement itself, and not by those inside it.
std::vector<const ir::Expr*> places_written_by(const ir::Stmt& statement);

// Whether a loop's body can write the variable and then start another pass.
bool carries_write(const ir::Block& body, const Variable& variable);

// Whether a check is made in it, or in a function that it applies.
bool can_fail(const ir::Expr& expr);

// Places that are written or moved. Distinct fields don't overlap, and indexes always do.
class Footprint {
 public:
  void add_place(const ir::Expr& place);
  void add_moves(const ir::Expr& expr);
  void add_changes(const ir::Block& block);

  // Whether the expression is itself a place, or a choice of places, and overlaps one of these.
  bool overlaps(const ir::Expr& place) const;
  // Whether it, or any expression in it, is such a place or may be a borrow of one.
  bool affects(const ir::Expr& expr) const;

 private:
  // For each variable, the runs of fields that lead from it to a change.
  std::unordered_map<const Variable*, std::set<std::vector<std::uint32_t>>> paths_;
};

}  // namespace b17::lower
