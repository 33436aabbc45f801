// Goes through a def once, adding up what each construct may cost.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cost/estimates.hpp"
#include "cost/progress.hpp"
#include "cost/sketch.hpp"

namespace b17::agent::cost {

// A reserve of `rate` steps for each unit of a gap. It is held from the start of one statement to
// the end of a later one beside it, so that all the loops in there that use up the gap share it.
// That is how two pointers, or a stack's pops, are linear.
struct Reserve {
  Polynomial gap;
  Polynomial unclamped;
  Amount rate;
  Term first;
  Term last;
  Term user;
  friend bool operator==(const Reserve&, const Reserve&) = default;
};

// What a walk learns only after the point where the next walk needs it.
struct Hindsight {
  std::vector<Reserve> reserves;
  std::unordered_map<Term, Polynomial> potentials;  // what a loop holds by itself, at its index
  std::unordered_map<Term, Amount> totals;          // and holds as it begins
  friend bool operator==(const Hindsight&, const Hindsight&) = default;
};

class Surveyor {
 public:
  // The bounds of callees that have none written, as far as they have been worked out.
  using InferredBounds = std::unordered_map<const Item*, Amount>;

  Surveyor(const Module& module, const Item& item, const Choices& choices,
           const Hindsight& hindsight, InferredBounds& inferred);

  Sketch survey();
  const Hindsight& learnt() const { return learnt_; }

 private:
  // One path through the innermost loop's pass, or through the def outside all loops.
  struct State {
    Estimates values;
    Amount spent = Polynomial();
    // What the steps and the reserves were at most when `spent` was 0.
    Amount base = Polynomial();
    bool is_reached = true;
  };
  struct Pass {
    Term loop;
    Node index;    // a root, if the loop counts
    Node counter;  // in a `while` loop, what had the index's value as the pass began
    Range limits;  // of the index
    Amount onward = Polynomial();   // the most that a pass takes that ends in `continue`
    Amount leaving = Polynomial();  // and one that leaves
  };
  // What is decided about a loop before its body is seen.
  struct Plan {
    Measure gaps;
    Measure unclamped;
    // It shares reserves with the loops around it, sums over its index, and makes no last pass
    // beyond its gap.
    bool is_tight = true;
    Pass pass;
  };

  // surveyor.cpp
  void statement(Term term);
  void statements(Terms terms);
  void branches(const std::vector<std::function<void()>>& ways);
  void bind_pattern(Term pattern, const Node& value);
  void write(Term term, const Node& value);
  void leave(Amount Pass::* how);
  Node expression(Term term);
  void comprehension(Term term, const Node& built);
  Amount most(const Polynomial& quantity, Term where);
  Amount by_size(Term term, const Node& built);
  void charge(const Amount& steps) { state_.spent = state_.spent + steps; }
  Node fresh(Term origin);
  void note_unbounded(Term where, const Node& atom);
  void note_obstacle(Term where, const std::string& what);

  // calls.cpp
  Node call(Term term);
  Amount bound_of_call(Term term, const Instance& instance);
  Amount inferred_bound(const Item& callee);
  Polynomial without_potentials(Polynomial bound, const Instance& instance);

  // loops.cpp
  void loop(Term term);
  void begin_pass(Pass pass);
  Plan plan_for(Term term, const Progress& progress);
  void plan_range(Term term, Plan& plan);
  void plan_while(Term term, const Progress& progress, std::size_t method, Plan& plan);
  void apply_floor(Floor floor, Plan& plan) const;
  std::size_t home_of(const std::vector<Node>& moving) const;
  void widen(const Progress& progress, const Amount& passes);
  Amount without_indexes(Amount amount, std::size_t from_depth, const Estimates& values);
  void add_claims(Term term, const Progress& progress, const Plan& plan);
  Amount in_present_terms(Amount amount, const Progress& progress) const;
  void settle(Term term, const Progress& progress, const Plan& plan, const Estimates& on_entry,
              const Amount& each);
  void add_reserve(Reserve reserve, bool may_share);
  bool settle_by_sum(Term term, const Plan& plan, const Estimates& on_entry, Polynomial each);

  const Module& module_;
  const Item& item_;
  const Choices& choices_;
  const Hindsight& hindsight_;
  InferredBounds& inferred_;
  Hindsight learnt_;
  Sketch sketch_;
  State state_;
  std::vector<Pass> passes_;  // the def itself, and then the loops around
  std::vector<const Reserve*> held_;
  int names_made_ = 0;
};

}  // namespace b17::agent::cost
