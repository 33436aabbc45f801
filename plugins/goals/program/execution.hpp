// Forward symbolic execution of one item, which yields its goals.
#pragma once

#include <cstdint>
#include <vector>

#include "program/checks.hpp"
#include "program/path.hpp"

namespace b17::goals {

class Execution {
 public:
  Execution(Translator& translator, bool explain);

  // items.cpp
  void run();
  void split_goals() { path_.split_goals(); }

 private:
  // items.cpp. This one follows a callee's code from these facts on, and has no goals.
  Execution(Translator& translator, const ir::Function& callee, FactId facts);
  void check_item();
  void check_postconditions_defined();
  void check_definition();
  void leave(Term exit);
  std::uint32_t prove_clause(GoalSite site, const ir::Expr& clause, Mode mode);

  // induction.cpp
  void assume_induction_hypothesis();
  Formulas sizes_of_parameters(const Scope& scope);

  // statements.cpp. There is an `execute` for each form of statement.
  void execute(const ir::Block& block);
  void require_charged() const;
  void execute(const ir::Stmt& statement, const ir::Block& block);
  void execute(const ir::Stmt& statement, const ir::Let& let);
  void execute(const ir::Stmt& statement, const ir::If& branch);
  void execute(const ir::Stmt& statement, const ir::Match& match);
  void execute(const ir::Stmt& statement, const ir::Return& exit);
  void execute(const ir::Stmt& statement, const ir::Panic& panic);
  void execute(const ir::Stmt& statement, const ir::Print& output);
  void execute(const ir::Stmt& statement, const ir::Assert& assertion);
  void execute(const ir::Stmt& statement, const ir::Obtain& obtain);

  // places.cpp
  struct Step {
    const ir::Operation* operation;  // an Element, a Project, or one that slices
    Formula whole;                   // the value that it is applied to
    Formula index;                   // of an Element
    Formula from;                    // of a slice, unless it is a prefix
    Formula to;                      // of a slice, unless it is a suffix
  };
  struct Place {
    const Variable* root = nullptr;
    std::vector<Step> steps;  // from the root outward
    Formula value;
  };
  void execute(const ir::Stmt& statement, const ir::Assign& assign);
  void execute(const ir::Stmt& statement, const ir::Replace& replace);
  void execute(const ir::Stmt& statement, const ir::Push& push);
  Place read_place(const ir::Expr& expr);
  void write_place(const Place& place, Formula value, Term node, std::uint32_t first_goal);
  Formula spliced(const Step& step, Formula part, Term node);
  void state_spliced_length(const Place& place, Formula part, Term node);
  void state_built_length(const Variable& variable, const ir::Expr& value, Term node);
  void state_length(const Variable& vector, Formula length, Term node);

  // calls.cpp
  void execute(const ir::Stmt& statement, const ir::Call& call);
  void execute(const ir::Stmt& statement, const ir::CallForAll& quantified);
  void check_panic(const ir::Stmt& statement, const ir::Function& callee, Scope& contract);

  // intrinsics.cpp
  void execute_intrinsic(const ir::Stmt& statement, const ir::Call& call);
  void pop(const ir::Stmt& statement, const ir::Call& call);
  void swap_elements(const ir::Stmt& statement, const ir::Call& call);

  // charges.cpp. There is an `add` for each form of charge. The code that is being charged has had
  // its checks, which are the goals from `first_goal` on.
  Formula& steps();
  void charge(const ir::Stmt& statement, std::uint32_t first_goal);
  void charge(const ir::Charges& charges, Term node, std::uint32_t first_goal);
  void add(const ir::Charges& charges, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::Amount& amount, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::WrittenBound& call, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::InferredBound& call, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::Constant& constant, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::Unbounded& call, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::Branches& choice, std::uint32_t first_goal);
  void add(Term node, const ir::Charge::Arms& match, std::uint32_t first_goal);
  std::uint32_t basis_of_call(const ir::Callee& callee, std::uint32_t first_goal);
  Formula follow(const Formulas& arguments, Formula steps_so_far, Term call);
  Path::Branch charged_if(Formula condition, const ir::Charges& charges, Term node,
                          std::uint32_t first_goal);
  void check_assumed_cost();
  void check_cost(Term exit);
  void check_cost_of_panic(Term call, const ir::Function& callee, Scope& contract);

  // element_charges.cpp
  struct Elements {
    Term node;
    const ir::Charge::Each& each;
    Formula first;  // of their indexes
    Formula end;
    std::uint32_t first_goal;
  };
  struct Element {
    Formula index;
    Formula steps;
  };
  void add(Term node, const ir::Charge::Each& each, std::uint32_t first_goal);
  Element some_element(const Elements& all);
  Formula within_sizes(const Elements& all, const std::vector<const ir::Expr*>& sequences,
                       Formula offset, Formula added);

  // loops.cpp
  struct Pass {
    const ir::Stmt* statement;
    const ir::Loop* loop;
    std::vector<const ir::Guess*> guesses;  // the invariants that come before the written ones
    const ir::Guess* guessed_measure = nullptr;
    std::vector<std::uint32_t> bases;  // for each invariant, guessed or written
    Formula measure;                   // as the pass began
    std::vector<Path::State> breaks;
    std::uint32_t first_goal = 0;  // of the loop
  };
  void execute(const ir::Stmt& statement, const ir::Loop& loop);
  void execute(const ir::Stmt& statement, const ir::Break& exit);
  void execute(const ir::Stmt& statement, const ir::Continue& next);
  std::vector<std::uint32_t> prove_invariants(const Pass& pass, Family family);
  void forget_passes(const Pass& pass);
  void begin_descent(Pass& pass);
  void end_descent(const Pass& pass);
  void end_pass();
  void leave_loop(Path::State head, Formula condition, Pass pass);

  // ranges.cpp
  Formula enter_range(const ir::Range& range, Term loop);
  void forget_index(const ir::Range& range, Term loop);
  void begin_pass_over(const ir::Range& range, Formula written_end, Term loop);
  void advance_index(const ir::Range& range, Term loop);
  void leave_range(const ir::Range& range, Term loop);

  Path path_;
  Checks checks_;
  Translator& translator_;
  Theory& theory_;
  const ir::Function& function_;
  std::vector<Pass> passes_;             // of the enclosing loops, outermost first
  const ir::Stmt* uncharged_ = nullptr;  // it has begun, and its charges are yet to be made
  std::vector<Path::State> exits_;       // of a callee that is being followed
};

}  // namespace b17::goals
