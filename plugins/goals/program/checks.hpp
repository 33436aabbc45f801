// Turns the checks that a translation meets into goals on the current path.
#pragma once

#include "program/path.hpp"

namespace b17::goals {

class Checks final : public Observer {
 public:
  explicit Checks(Path& path) : path_(path) {}

  void require(GoalSite site, const Condition& condition, const Scope& scope) override;
  void application(const ir::Expr& expr, const Formulas& arguments, const Scope& scope) override;
  void recall(Formula fact, Term node) override { path_.recall(fact, node); }
  void assume_typing(Formula fact, Term node) override {
    path_.assume(fact, Fact::Source::Typing, node);
  }

  // The TERM goal of a call within a recursive group. `inside` holds the callee's arguments.
  void descent(Term call, const ir::Function& callee, Scope& inside, const Scope& scope,
               bool runtime);

 private:
  Path& path_;
};

}  // namespace b17::goals
