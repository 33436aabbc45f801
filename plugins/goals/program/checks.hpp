// Turns the checks that a translation meets into goals on the current path.
#pragma once

#include <cstdint>
#include <vector>

#include "program/path.hpp"

namespace b17::goals {

class Checks final : public Observer {
 public:
  explicit Checks(Path& path) : path_(path) {}

  void require(GoalSite site, const Condition& condition, const Scope& scope) override;
  void application(const ir::Expr& expr, const Formulas& arguments, const Scope& scope) override;
  void applied(const ir::Expr& expr, const Formulas& arguments, Formula value, const Scope& scope,
               std::uint32_t first_goal) override;
  void typed(const ir::Expr& expr, Formula value, const Scope& scope,
             std::uint32_t first_goal) override;
  void recall(Formula fact, Term node) override { path_.recall(fact, node); }
  void assume_typing(Formula fact, Term node) override {
    path_.assume(fact, Fact::Source::Typing, node);
  }

  // The TERM goal of a call within a recursive group. `inside` holds the callee's arguments.
  void descent(Term call, const ir::Function& callee, Scope& inside, const Scope& scope,
               bool runtime);
  // What the applications within the own group so far mean, wherever they descend. It is for the
  // goals at an exit, which no TERM goal comes after.
  void assume_descents(Term exit);

 private:
  Formula own_measure(const Scope& scope);
  void note_descent(const ir::Function& callee, const Formulas& arguments, Formula value,
                    const Scope& scope);

  struct Descent {
    Formula meaning;
    const Item* callee;
  };
  Path& path_;
  std::vector<Descent> descents_;
};

}  // namespace b17::goals
