// Where an expression is translated: the values of its variables, and what encloses it.
#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "b17/goals.hpp"
#include "b17/ir.hpp"
#include "program/conditions.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

class Scope;

// Hears of what a translation must prove, and of the facts that it comes upon.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void require(GoalSite site, const Condition& condition, const Scope& scope) = 0;
  // The checks of an ir::Apply, on these values of its arguments.
  virtual void application(const ir::Expr& expr, const Formulas& arguments, const Scope& scope) = 0;
  // An ir::Apply of B17-2 has this value. Its checks, if any, are the goals from `first_goal` on.
  virtual void applied(const ir::Expr& expr, const Formulas& arguments, Formula value,
                       const Scope& scope, std::uint32_t first_goal) = 0;
  // A value has its expression's type, if the goals from `first_goal` on hold.
  virtual void typed(const ir::Expr& expr, Formula value, const Scope& scope,
                     std::uint32_t first_goal) = 0;
  // A fact that is true anywhere.
  virtual void recall(Formula fact, Term node) = 0;
  virtual void assume_typing(Formula fact, Term node) = 0;
};

enum class Mode : std::uint8_t {
  Checked,
  Assumed,  // its checks are goals elsewhere
};

// A bound variable is known by its level, the number of binders around it. An expression mentions
// only lower levels than its scope's, and binds only higher ones, so nothing is ever captured.
class Scope {
 public:
  explicit Scope(const ir::Function& function) : values(function.variables.size()) {}
  // For a callee's contract or body, with these arguments.
  Scope(const ir::Function& callee, const Formulas& arguments, const Scope& caller)
      : values(callee.variables.size()), level(caller.level), observer(caller.observer) {
    for (std::size_t i = 0; i < arguments.size(); ++i)
      values[callee.parameters[i]->slot] = arguments[i];
  }

  // Whether the checks met here become goals.
  bool checks() const { return observer != nullptr && mode == Mode::Checked; }

  // `claim`, under all the binders and tests around the place being translated.
  Formula close(Formula claim) const {
    for (const Layer& layer : std::views::reverse(enclosing_)) {
      claim = layer.test.exists() ? implies(layer.test, claim) : forall(layer.binders, claim);
    }
    return claim;
  }

  // Encloses what is translated while it lives.
  class Within {
   public:
    Within(Scope& scope, Formula test) : scope_(scope) { scope.enclosing_.push_back({{}, test}); }
    Within(Scope& scope, const Formulas& binders) : scope_(scope) {
      scope.enclosing_.push_back({binders, {}});
      scope.level += static_cast<std::uint32_t>(binders.size());
    }
    ~Within() {
      scope_.level -= static_cast<std::uint32_t>(scope_.enclosing_.back().binders.size());
      scope_.enclosing_.pop_back();
    }
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;

   private:
    Scope& scope_;
  };

  Formulas values;  // by Variable::slot
  std::uint32_t level = 0;
  Mode mode = Mode::Assumed;
  Observer* observer = nullptr;

 private:
  struct Layer {
    Formulas binders;
    Formula test;
  };
  std::vector<Layer> enclosing_;
};

}  // namespace b17::goals
