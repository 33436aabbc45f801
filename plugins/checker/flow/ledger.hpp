// What is owned, moved and borrowed at one point of a body, and the errors in using it there.
//
// A part that is read in place goes stale when its source is written. That is kept as a move of the
// part, so branches and loops treat the two alike.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "context.hpp"
#include "flow/paths.hpp"
#include "ownership/moves.hpp"

namespace b17::checker::flow {

// Where a borrowed part lies.
struct Source {
  std::optional<Path> path;  // none in a temporary or a constant
  Term subject;              // what the `match`, `let` or `for` read
  Term lent_subject;         // the `&mut` parameter whose `match` it came from, at any remove
};

// For each `&mut` parameter that a `match` is to take apart: a use that moves one of its parts.
using TakenApart = std::unordered_map<Term, Term>;

class Ledger {
 public:
  Ledger(Context& context, const Item& item, const TakenApart& taken_apart)
      : context_(context), item_(item), taken_apart_(taken_apart), moves_(item) {}

  Moves& moves() { return moves_; }

  // ---- Variables ----
  void use(const Variable& variable, Term site);
  void move(const Variable& variable, Term site);
  void write(const Path& path, Term site);
  // A `return`, a `?` or the end of the body, where each `&mut` parameter is given back.
  void leave(Term exit);

  // ---- Parts that are read in place ----
  void borrow(const Variable& part, Source source);
  // Stands for a `for` loop's own hold on its sequence.
  const Variable& borrow_for_loop(Term loop, Source source);
  const Source* source_of(const Variable& part) const;
  std::size_t borrow_count() const { return borrow_order_.size(); }
  // Their scope has ended.
  void end_borrows(std::size_t from);

  // ---- Operands that have been evaluated, and whose operation is still to come ----
  void hold(const Path& path, Term operand, bool is_lent = false);
  std::size_t hold_count() const { return holds_.size(); }
  void release(std::size_t from);
  // Holds the arguments of one call apart, then writes those that are lent, and releases them all.
  void call(std::size_t from);

  // ---- Loops ----
  void enter_loop();
  // These note that a path goes on to the next pass, and out of the loop.
  void repeat();
  void exit_loop();
  // Goes on from all the exits.
  void finish_loop();

 private:
  struct Hold {
    Path path;
    Term operand;
    bool is_lent = false;
  };
  struct OpenLoop {
    Moves::Mark head = 0;
    Moves::Time start = 0;
    // The first use of each variable that may find what the pass before has left in it.
    std::unordered_map<const Variable*, Term> inherited;
    Moves::Changes lost;
    std::vector<Moves::Changes> exits;
  };

  void spoil_parts(const Path& path, Term site);
  bool forbid_held(const Path& path, Term site, std::string_view verb);
  void blame(const Variable& variable, Term moved_at, Term use, bool in_next_pass);
  void blame_stale(const Variable& part, Term written_at, Term use);
  void blame_lent(const Variable& variable, Term moved_at, Term exit);

  Context& context_;
  const Item& item_;
  const TakenApart& taken_apart_;
  Moves moves_;
  std::vector<Hold> holds_;
  std::vector<OpenLoop> loops_;
  std::unordered_map<const Variable*, Source> sources_;
  std::unordered_map<const Variable*, std::vector<const Variable*>> parts_by_root_;
  std::vector<const Variable*> borrow_order_;  // the root of each
  std::deque<Variable> loop_holds_;
  std::unordered_set<const Variable*> blamed_;  // each is reported once
};

// The splice that clones an expression.
Splice cloning(Term term);

}  // namespace b17::checker::flow
